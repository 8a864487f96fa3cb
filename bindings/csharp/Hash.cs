// Plays a level without input, and prints its hash as `curtainfire sim` does.

using System;
using Curtainfire;

static class Hash
{
    static int Main(string[] arguments)
    {
        try
        {
            var world = new World(Level.Load(arguments[0]));
            for (int frames = int.Parse(arguments[1]); frames > 0; frames--) world.Step();
            Console.WriteLine(world.StateHash.ToString("x16"));
            return 0;
        }
        catch (CurtainfireException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
