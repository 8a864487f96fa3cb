// Without arguments, tries the calls from the root of the repository. With files, prints their lines of
// tests/outside/hashes.txt.

using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Curtainfire;

static class Tests
{
    const string Gun = "bindings/fixtures/gun.ron";

    static void Main(string[] files)
    {
        foreach (string file in files) PrintHashes(file);
        if (files.Length > 0) return;
        FailuresAreExceptions();
        BulletsAndEventsCrossWhole();
        AGuestFiresAtABox();
        EveryCommandReachesTheWorld();
        AStageIsDrawn();
        Console.WriteLine("The C# interface passes.");
    }

    static void PrintHashes(string file)
    {
        Console.Write(file);
        using (var world = new World(Level.FromBytes(File.ReadAllBytes(file))))
        {
            for (int frame = 1; frame <= 1800; frame++)
            {
                world.Step(Held.Fire | (frame % 170 < 100 ? Held.Right : Held.Left) | (frame % 50 < 20 ? Held.Jump : 0));
                if (frame % 600 == 0) Console.Write($" {world.StateHash:x16}");
            }
        }
        Console.WriteLine();
    }

    static void Expect(bool condition, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new Exception($"Tests.cs:{line} does not hold");
    }

    static bool Fails(Action call, Status status, string words)
    {
        try
        {
            call();
            return false;
        }
        catch (CurtainfireException error)
        {
            return error.Status == status && error.Message.Contains(words);
        }
    }

    static WorldEvent NextEvent(World world, EventKind kind)
    {
        for (int frame = 0; frame < 10000; frame++)
        {
            world.Step();
            foreach (WorldEvent happening in world.Events().Where(each => each.Kind == kind)) return happening;
        }
        throw new Exception($"no {kind}");
    }

    static void FailuresAreExceptions()
    {
        Expect(Fails(() => Level.Load("nowhere.ron"), Status.Io, "nowhere.ron"));
        Expect(Fails(() => Level.Load(null), Status.BadArgument, "null"));
        Expect(Fails(() => Level.FromBytes(Encoding.UTF8.GetBytes("Pattern(\n  emiters: [])")), Status.BadFile, "2:3:"));
        Level level = Level.Load(Gun);
        var world = new World(level);
        Expect(Fails(() => World.FromBytes(level.BulletsOnly(), world.ToBytes()), Status.Changed, "another level"));
        world.Dispose();
        world.Dispose();
        level.Dispose();
        Expect(Fails(() => world.Step(), Status.BadHandle, "freed"));
        Expect(Fails(() => world.ToBytes(), Status.BadHandle, "freed"));
        Expect(Fails(() => new World(level), Status.BadHandle, "freed"));
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void BulletsAndEventsCrossWhole()
    {
        Level level = Level.Load(Gun);
        Expect(level.PatternNames.SequenceEqual(new[] { "Gün" }) && level.CueNames[0] == "pew");
        var world = new World(level);
        Expect(NextEvent(world, EventKind.Cue).By == null);
        LiveBullet bullet = world.Bullets().Single();
        Expect(bullet.Position.Y == 124 && bullet.Velocity.Y == 4 && bullet.Shape == Shape.Star && bullet.Colour.B == 0x30);
        world = World.FromBytes(level, world.ToBytes()).Clone();
        // The gap of 440 px closes to the two radii, 7 px, during the 109th move.
        WorldEvent hit = NextEvent(world, EventKind.PlayerHit);
        Expect(world.Standing.Frame == 109 && world.Standing.Lives == -1 && !world.Standing.IsLost);
        Expect(hit.Id == World.PlayerId && hit.By == bullet.Id && hit.Damage == 2.5f && hit.Name == "bolt");
        Expect(hit.Tags.SequenceEqual(new[] { "hot", "slow" }));
    }

    static void AGuestFiresAtABox()
    {
        var world = new World(Level.Load(Gun).BulletsOnly());
        ulong muzzle = world.AddGuest(new Guest { Position = new Vec2(100, 100), Turn = -90 });
        ulong box = world.AddGuest(new Guest { Team = Team.Player, Position = new Vec2(215, 130), HitBox = new Vec2(20, 80) });
        Expect(Fails(() => world.StartPattern(muzzle, "Gun"), Status.NotFound, "Gün"));
        world.StartPattern(muzzle, "Gün");
        world.SetGuestParameter(muzzle, "pace", 10);
        WorldEvent hit = NextEvent(world, EventKind.GuestHit);
        Expect(hit.Id == box && hit.Shooter == muzzle && Math.Abs(hit.Position.X - 205) < 0.01 && world.Standing.Frame == 11);
        Expect(world.MoveGuest(box, new Vec2(1, 2)) && world.TurnGuest(box, 1) && world.ProtectGuest(box, 1) && world.StopPatterns(box));
        world.SetField(new Area(1, 2, 3, 4));
        Expect(world.Camera().Height == 4);
        Expect(world.ReplaceGuest(box, new Guest { HitRadius = 9 }) && world.Actor(box)?.HitRadius == 9);
        Expect(world.Remove(box) && !world.Remove(box) && world.Actor(box) == null);
    }

    static void EveryCommandReachesTheWorld()
    {
        string text = "Map(flags: [(name: \"door\")], player: (rules: (lives: 3, bombs: (count: 1))))";
        var world = new World(Level.FromBytes(Encoding.UTF8.GetBytes(text)).WithPatternsOf(Level.Load(Gun)));
        world.SetLives(7);
        world.SetBombs(6);
        world.SetPower(5);
        world.SetFlag("door", true);
        world.SetRank(1);
        world.SetTarget(null);
        world.ProtectPlayer(9);
        world.PlacePlayer(new Vec2(50, 60));
        world.SetParameter("pace", 1);
        Expect(world.Standing.Lives == 7 && world.Standing.Bombs == 6 && world.Standing.Power == 5 && world.Flag("door"));
        world.StartPattern(world.AddGuest(new Guest { Position = new Vec2(200, 200) }), "Gün");
        world.Step();
        Expect(world.Actor(World.PlayerId)?.Position.X == 50 && world.Signal("hot", "none") == 0);
        Expect(world.ReflectBullet(world.Bullets().Single().Id, new Vec2(0, 1), Team.Player));
        Expect(world.Bullets().Single().Velocity.Y == -1);
        Expect(world.ClearBullets(Team.Player, new Vec2(), float.PositiveInfinity) == 1 && world.Problems.Length == 0);
    }

    static void AStageIsDrawn()
    {
        var world = new World(Level.Load("maps/stage1.ron"));
        while (world.Boss == null) NextEvent(world, EventKind.EnemyEntered);
        BossFight boss = world.Boss.Value;
        Expect(boss.Name != "" && boss.PhasesDone == 0 && world.Enemies().Any(enemy => enemy.Id == boss.Id));
        Expect(world.DamageEnemy(boss.Id, 1));
        var list = new DrawList();
        list.Update(world, world.Camera());
        Expect(list.Problems.Length == 0 && list.Batches[0].Subject == Subject.Scenery);
        Expect(list.Instances[0].PositionAt(1, 1).X >= world.Camera().Width && list.Instances[0].Tint.A == 255);
        TextureData atlas = list.Texture(list.Batches[0].Texture);
        Vec2 solid = list.Instances[0].UvAt(0.5f, 0.5f);
        Expect(atlas.IsSmooth && atlas.Rgba[4 * ((int)(solid.Y * atlas.Height) * atlas.Width + (int)(solid.X * atlas.Width))] == 255);
        Expect(!list.HasTexture(uint.MaxValue));
    }
}
