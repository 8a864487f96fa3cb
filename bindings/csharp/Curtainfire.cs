// Curtainfire for C#: plays exported levels and bullet patterns through the C library.
// It needs C# 7 and no unsafe code. The names are chosen not to clash with those of Unity and MonoGame.
// Lengths are pixels, y points down, and a heading of 90 degrees is down.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Curtainfire
{
    /// <summary>The kind of a failure.</summary>
    public enum Status : uint { Ok, BadArgument, BadHandle, ShortBuffer, NotFound, Io, BadFile, TooNew, Changed, Panic }

    /// <summary>A call that did not work. Its message names the place and the cause.</summary>
    public sealed class CurtainfireException : Exception
    {
        public readonly Status Status;

        internal CurtainfireException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>The buttons that are held.</summary>
    [Flags]
    public enum Held : uint
    {
        Nothing = 0, Left = 1, Right = 2, Up = 4, Down = 8, Jump = 16, Fire = 32, Focus = 64, Bomb = 128, Dash = 256,
    }

    /// <summary>Whose side a guest or a bullet is on. Bullets hit the other side.</summary>
    public enum Team : uint { Enemy, Player }

    /// <summary>What a batch shows.</summary>
    public enum Subject : uint { Scenery, Actors, Bullets }

    /// <summary>The built-in shapes of bullets.</summary>
    public enum Shape : uint
    {
        Orb, Ring, Rice, Needle, Star, Diamond, Arrow, Petal, Card, Knife, Bubble, Butterfly, Heart, Crescent, Cross,
    }

    /// <summary>What happened. The guide says what the fields of each kind hold.</summary>
    public enum EventKind : uint
    {
        Fired, Cue, PlayerHit, Died, GuestHit, Grazed, EnemyHit, PhaseChanged, Collected, RegionEntered, Finished,
        EnemyDestroyed, Bombed, BonusWon, Lost, RoomEntered, WallHit, EnemyEntered, EnemyLeft, PatternsEnded,
    }

    /// <summary>A point or a vector.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public float X, Y;

        public Vec2(float x, float y) { X = x; Y = y; }

        public override string ToString() => $"({X}, {Y})";
    }

    /// <summary>A rectangle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        public float Left, Top, Width, Height;

        public Area(float left, float top, float width, float height) { Left = left; Top = top; Width = width; Height = height; }
    }

    /// <summary>A colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rgba { public byte R, G, B, A; }

    /// <summary>Something of the game's own that fires patterns, is aimed at, or is hit.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Guest
    {
        public Team Team;
        public Vec2 Position;
        /// <summary>The radius of its circle or its capsule. Without any shape it is only a muzzle.</summary>
        public float HitRadius;
        /// <summary>Unless it is 0, the size of an upright box that takes the circle's place.</summary>
        public Vec2 HitBox;
        /// <summary>Unless it is 0, the circle is drawn out from this offset to its opposite.</summary>
        public Vec2 CapsuleEnd;
        public float GrazeRadius;
        /// <summary>How far its patterns are turned, clockwise and in degrees.</summary>
        public float Turn;
        /// <summary>The factor on every length and speed in its patterns. 0 counts as 1.</summary>
        public float Scale;
        uint isMirrored;

        public bool IsMirrored { get { return isMirrored != 0; } set { isMirrored = value ? 1u : 0u; } }
    }

    /// <summary>A live bullet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LiveBullet
    {
        public ulong Id;
        public Vec2 Position, Velocity;
        public float Heading, HitRadius, Size;
        public Shape Shape;
        public Team Team;
        public Rgba Colour;
    }

    /// <summary>The player, an enemy, a body or a guest. Its health is a share, or -1 if nothing hurts it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Actor
    {
        public ulong Id;
        public Vec2 Position, Velocity;
        public float HitRadius, Health;
    }

    /// <summary>How a run stands. What the level's rules do not count is -1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Standing
    {
        public ulong Score;
        public int Frame, BulletCount, Power, Lives, Bombs, HitPoints, FullHitPoints;
        readonly uint isFinished, isLost, isPlatformer;

        public bool IsFinished => isFinished != 0;
        public bool IsLost => isLost != 0;
        public bool IsPlatformer => isPlatformer != 0;
    }

    /// <summary>How the fight with a boss stands. Health is -1 if nothing hurts it, and FramesLeft without a limit.</summary>
    public struct BossFight
    {
        public ulong Id;
        public string Name, PhaseName;
        public int PhasesDone, PhaseCount, FramesLeft, Bonus;
        public float Health;
        public bool IsShielded;
    }

    /// <summary>Something that happened during a step. What does not apply is null, 0 or empty.</summary>
    public struct WorldEvent
    {
        public EventKind Kind;
        /// <summary>Whom it is about, the bullet, and whose pattern that came from.</summary>
        public ulong? Id, By, Shooter;
        public string Name;
        public string[] Tags;
        public Vec2 Position, Normal;
        public float Damage;
        public int Amount;
    }

    /// <summary>A part of a texture, drawn on a parallelogram in the pixels of the map.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Instance
    {
        public Vec2 Corner, Across, Down;
        /// <summary>The part, in shares of the texture.</summary>
        public Area Part;
        /// <summary>It is premultiplied, and the texture is multiplied by it.</summary>
        public Rgba Tint;

        /// <summary>Where a corner goes, from (0, 0) for the top left to (1, 1) for the bottom right.</summary>
        public Vec2 PositionAt(float x, float y) =>
            new Vec2(Corner.X + Across.X * x + Down.X * y, Corner.Y + Across.Y * x + Down.Y * y);

        /// <summary>The texture coordinates of that corner.</summary>
        public Vec2 UvAt(float x, float y) => new Vec2(Part.Left + Part.Width * x, Part.Top + Part.Height * y);
    }

    /// <summary>A run of instances that can be drawn in one call.</summary>
    public struct Batch
    {
        public uint Texture;
        public Subject Subject;
        public int First, Count;
    }

    /// <summary>An image that batches draw from, with its pixels row by row from the top and premultiplied.</summary>
    public sealed class TextureData
    {
        public int Width, Height;
        public byte[] Rgba;
        /// <summary>Whether to sample it with a linear filter, rather than take the nearest pixel.</summary>
        public bool IsSmooth;
    }

    /// <summary>Something that the C library holds until this is disposed of or collected.</summary>
    public abstract class Resource : IDisposable
    {
        internal readonly uint Handle;
        readonly Func<uint, Status> free;

        internal Resource(uint handle, Func<uint, Status> free) { Handle = handle; this.free = free; }

        // If a constructor has thrown, there is nothing to free.
        ~Resource() { free?.Invoke(Handle); }

        public void Dispose()
        {
            free(Handle);
            GC.SuppressFinalize(this);
        }

        // These two are instance methods so that the finaliser cannot run before the call has ended.
        internal void Check(Status status)
        {
            Native.Check(status);
            GC.KeepAlive(this);
        }

        internal bool IsFound(Status status)
        {
            Check(status == Status.NotFound ? Status.Ok : status);
            return status == Status.Ok;
        }
    }

    /// <summary>A loaded export. Any number of worlds can play it.</summary>
    public sealed class Level : Resource
    {
        Level(uint handle) : base(handle, Native.cf_level_free) { }

        /// <summary>Reads an export, or any pattern, map or project with the files that it links to.</summary>
        public static Level Load(string path)
        {
            Native.Check(Native.cf_level_load(Native.Utf8(path), out uint handle));
            return new Level(handle);
        }

        /// <summary>Reads an export from memory, such as the bytes of a TextAsset.</summary>
        public static Level FromBytes(byte[] bytes)
        {
            Native.Check(Native.cf_level_from_bytes(bytes, Native.LengthOf(bytes), out uint handle));
            return new Level(handle);
        }

        /// <summary>The same patterns and walls, with no player, enemies or scrolling.</summary>
        public Level BulletsOnly()
        {
            Check(Native.cf_level_bullets_only(Handle, out uint handle));
            return new Level(handle);
        }

        /// <summary>This level, knowing the patterns of another too.</summary>
        public Level WithPatternsOf(Level other)
        {
            Check(Native.cf_level_with_patterns_of(Handle, other.Handle, out uint handle));
            GC.KeepAlive(other);
            return new Level(handle);
        }

        public string[] PatternNames => Names(0);
        public string[] ParameterNames => Names(1);
        public string[] CueNames => Names(2);
        public string[] BulletTags => Names(3);

        string[] Names(uint kind)
        {
            Check(Native.cf_level_names(Handle, kind, out IntPtr text));
            return Native.Lines(text, this);
        }
    }

    /// <summary>A level being played. A method that returns a bool says whether its id was found.</summary>
    public sealed class World : Resource
    {
        /// <summary>The id of the level's own player.</summary>
        public const ulong PlayerId = 0;

        readonly List<WorldEvent> events = new List<WorldEvent>();
        // The library hands out each text at one address, so none needs decoding twice.
        readonly Dictionary<IntPtr, string> names = new Dictionary<IntPtr, string>();
        readonly Dictionary<IntPtr, string[]> tags = new Dictionary<IntPtr, string[]>();
        RawEvent[] rawEvents = new RawEvent[0];
        LiveBullet[] bullets = new LiveBullet[0];
        Actor[] enemies = new Actor[0];

        World(uint handle) : base(handle, Native.cf_world_free) { }

        /// <summary>Frame 0 of a level. A rank of 0.25 is Easy, 0.5 Normal, 0.75 Hard and 1 Lunatic.</summary>
        public World(Level level, ulong seed = 1, float rank = 0.5f, uint maxBullets = 2000000)
            : this(Start(level, seed, rank, maxBullets)) { }

        static uint Start(Level level, ulong seed, float rank, uint maxBullets)
        {
            if (level == null) throw new ArgumentNullException(nameof(level));
            level.Check(Native.cf_world_with_options(level.Handle, seed, rank, maxBullets, out uint handle));
            return handle;
        }

        /// <summary>The world that ToBytes saved, in the same level.</summary>
        public static World FromBytes(Level level, byte[] bytes)
        {
            level.Check(Native.cf_world_from_bytes(level.Handle, bytes, Native.LengthOf(bytes), out uint handle));
            return new World(handle);
        }

        /// <summary>The whole state, for a save game or a player who joins late.</summary>
        public byte[] ToBytes()
        {
            Native.cf_world_to_bytes(Handle, null, UIntPtr.Zero, out UIntPtr length);
            var bytes = new byte[(int)length];
            Check(Native.cf_world_to_bytes(Handle, bytes, length, out length));
            return bytes;
        }

        /// <summary>A snapshot, to rewind or roll back to.</summary>
        public World Clone()
        {
            Check(Native.cf_world_clone(Handle, out uint handle));
            return new World(handle);
        }

        /// <summary>Plays one frame. A stick that is not 0 steers, and a position puts the player there.</summary>
        public void Step(Held buttons = Held.Nothing, Vec2 stick = default(Vec2), Vec2? position = null)
        {
            var input = new RawInput
            {
                Buttons = buttons, Stick = stick, HasPosition = position.HasValue ? 1u : 0u, Position = position.GetValueOrDefault(),
            };
            Check(Native.cf_world_step(Handle, ref input));
        }

        /// <summary>What happened during the last step. The next call reuses the list.</summary>
        public IReadOnlyList<WorldEvent> Events()
        {
            int count = Native.Fill(ref rawEvents, this, Native.ReadEvents).Count;
            events.Clear();
            for (int index = 0; index < count; index++)
            {
                RawEvent raw = rawEvents[index];
                if (!tags.ContainsKey(raw.Tags)) tags[raw.Tags] = Native.Lines(raw.Tags, this);
                events.Add(new WorldEvent
                {
                    Kind = raw.Kind, Id = IdOf(raw.Id), By = IdOf(raw.By), Shooter = IdOf(raw.Shooter),
                    Name = NameAt(raw.Name), Tags = tags[raw.Tags],
                    Position = raw.Position, Normal = raw.Normal, Damage = raw.Damage, Amount = raw.Amount,
                });
            }
            return events;
        }

        static ulong? IdOf(ulong raw) => raw == long.MaxValue ? (ulong?)null : raw;

        string NameAt(IntPtr text)
        {
            if (!names.ContainsKey(text)) names[text] = Native.Text(text);
            GC.KeepAlive(this);
            return names[text];
        }

        /// <summary>All live bullets, in no promised order. The next call reuses the array.</summary>
        public ArraySegment<LiveBullet> Bullets() => Native.Fill(ref bullets, this, Native.ReadBullets);

        /// <summary>The level's live enemies and their parts. The next call reuses the array.</summary>
        public ArraySegment<Actor> Enemies() => Native.Fill(ref enemies, this, Native.ReadEnemies);

        /// <summary>The player, an enemy, a body or a guest, unless it is gone.</summary>
        public Actor? Actor(ulong id) => IsFound(Native.cf_world_actor(Handle, id, out Actor actor)) ? actor : (Actor?)null;

        public Standing Standing
        {
            get
            {
                Check(Native.cf_world_standing(Handle, out Standing standing));
                return standing;
            }
        }

        /// <summary>The fight with a boss, while there is one.</summary>
        public BossFight? Boss
        {
            get
            {
                if (!IsFound(Native.cf_world_boss(Handle, out RawBoss raw))) return null;
                return new BossFight
                {
                    Id = raw.Id, Name = NameAt(raw.Name), PhaseName = NameAt(raw.PhaseName), PhasesDone = raw.PhasesDone,
                    PhaseCount = raw.PhaseCount, FramesLeft = raw.FramesLeft, Bonus = raw.Bonus, Health = raw.Health,
                    IsShielded = raw.IsShielded != 0,
                };
            }
        }

        /// <summary>A fingerprint of the state, for checking that two runs agree.</summary>
        public ulong StateHash
        {
            get
            {
                Check(Native.cf_world_state_hash(Handle, out ulong hash));
                return hash;
            }
        }

        /// <summary>What has gone wrong in the patterns so far.</summary>
        public string[] Problems
        {
            get
            {
                Check(Native.cf_world_problems(Handle, out IntPtr text));
                return Native.Lines(text, this);
            }
        }

        /// <summary>The part of the map that is on the screen, between the last step at 0 and this one at 1.</summary>
        public Area Camera(float blend = 1)
        {
            Check(Native.cf_world_camera(Handle, blend, out Area camera));
            return camera;
        }

        public bool Flag(string name)
        {
            Check(Native.cf_world_flag(Handle, Native.Utf8(name), out uint isOn));
            return isOn != 0;
        }

        public void SetFlag(string name, bool isOn) => Check(Native.cf_world_set_flag(Handle, Native.Utf8(name), isOn ? 1u : 0u));
        public void SetParameter(string name, float value) => Check(Native.cf_world_set_parameter(Handle, Native.Utf8(name), value));
        public void SetRank(float rank) => Check(Native.cf_world_set_rank(Handle, rank));
        public void SetPower(uint power) => Check(Native.cf_world_set_power(Handle, power));
        public void SetLives(uint lives) => Check(Native.cf_world_set_lives(Handle, lives));
        public void SetBombs(uint bombs) => Check(Native.cf_world_set_bombs(Handle, bombs));
        public void PlacePlayer(Vec2 position) => Check(Native.cf_world_place_player(Handle, position.X, position.Y));
        public void ProtectPlayer(uint frames) => Check(Native.cf_world_protect_player(Handle, frames));
        public bool DamageEnemy(ulong id, float damage) => IsFound(Native.cf_world_damage_enemy(Handle, id, damage));

        /// <summary>Says which part of a level of bullets only is on the screen.</summary>
        public void SetField(Area field) => Check(Native.cf_world_set_field(Handle, ref field));

        /// <summary>Has enemy patterns aim at this point or, with null, at the nearest opponent.</summary>
        public void SetTarget(Vec2? target) => Check(Native.cf_world_set_target(Handle, target?.X ?? float.NaN, target?.Y ?? float.NaN));

        /// <summary>Removes a team's bullets that touch a circle, and counts them.</summary>
        public int ClearBullets(Team team, Vec2 centre, float radius)
        {
            Check(Native.cf_world_clear_bullets(Handle, team, centre.X, centre.Y, radius, out uint count));
            return (int)count;
        }

        /// <summary>Bounces a bullet off a mirror with this normal, and puts it on a team.</summary>
        public bool ReflectBullet(ulong id, Vec2 normal, Team team) =>
            IsFound(Native.cf_world_reflect_bullet(Handle, id, normal.X, normal.Y, team));

        /// <summary>Has each bullet with a tag run a routine of its pattern, and counts them.</summary>
        public int Signal(string tag, string routine)
        {
            Check(Native.cf_world_signal(Handle, Native.Utf8(tag), Native.Utf8(routine), out uint count));
            return (int)count;
        }

        /// <summary>Adds a guest, and returns its id.</summary>
        public ulong AddGuest(Guest guest)
        {
            Check(Native.cf_guest_add(Handle, ref guest, out ulong id));
            return id;
        }

        /// <summary>Changes all of a guest at once. It keeps its id and its patterns.</summary>
        public bool ReplaceGuest(ulong id, Guest guest) => IsFound(Native.cf_guest_replace(Handle, id, ref guest));

        /// <summary>Has a guest travel here during the next step, meeting every bullet on the way.</summary>
        public bool MoveGuest(ulong id, Vec2 position) => IsFound(Native.cf_guest_move(Handle, id, position.X, position.Y));

        public bool TurnGuest(ulong id, float degrees) => IsFound(Native.cf_guest_turn(Handle, id, degrees));
        public bool ProtectGuest(ulong id, uint frames) => IsFound(Native.cf_guest_protect(Handle, id, frames));

        public void SetGuestParameter(ulong id, string name, float value) =>
            Check(Native.cf_guest_set_parameter(Handle, id, Native.Utf8(name), value));

        /// <summary>Starts a pattern on a guest, by its Name in the editor.</summary>
        public void StartPattern(ulong id, string name) => Check(Native.cf_guest_start_pattern(Handle, id, Native.Utf8(name)));

        public bool StopPatterns(ulong id) => IsFound(Native.cf_guest_stop_patterns(Handle, id));

        /// <summary>Removes a guest with its patterns, or a bullet.</summary>
        public bool Remove(ulong id) => IsFound(Native.cf_world_remove(Handle, id));
    }

    /// <summary>What the editor shows of a world, as textured quads. Blend them with premultiplied alpha.</summary>
    public sealed class DrawList : Resource
    {
        const int BatchBytes = 16;

        readonly List<Batch> batches = new List<Batch>();
        Instance[] instances = new Instance[0];

        public DrawList() : base(Create(), Native.cf_draw_list_free) { }

        static uint Create()
        {
            Native.Check(Native.cf_draw_list_new(out uint handle));
            return handle;
        }

        /// <summary>The runs of instances, from back to front.</summary>
        public IReadOnlyList<Batch> Batches => batches;

        /// <summary>The array that the batches index. It may be longer than they need.</summary>
        public Instance[] Instances => instances;

        /// <summary>Describes an area of a world. The zoom is how many pixels of the screen one of the map covers.</summary>
        public void Update(World world, Area area, float zoom = 1, float blend = 1)
        {
            world.Check(Native.cf_draw_list_update(Handle, world.Handle, ref area, zoom, blend, out RawFrame frame));
            batches.Clear();
            for (int offset = 0; offset < frame.BatchCount * BatchBytes; offset += BatchBytes)
            {
                batches.Add(new Batch
                {
                    Texture = (uint)Marshal.ReadInt32(frame.Batches, offset),
                    Subject = (Subject)Marshal.ReadInt32(frame.Batches, offset + 4),
                    First = Marshal.ReadInt32(frame.Batches, offset + 8),
                    Count = Marshal.ReadInt32(frame.Batches, offset + 12),
                });
            }
            Native.Fill(ref instances, this, Native.ReadInstances);
        }

        /// <summary>Whether a batch may still have this texture. If not, free your copy.</summary>
        public bool HasTexture(uint id) => IsFound(Native.cf_draw_list_texture(Handle, id, out RawTexture unused));

        /// <summary>Copies a texture. Its pixels never change, so ask once.</summary>
        public TextureData Texture(uint id)
        {
            Check(Native.cf_draw_list_texture(Handle, id, out RawTexture raw));
            var rgba = new byte[4 * raw.Width * raw.Height];
            Marshal.Copy(raw.Rgba, rgba, 0, rgba.Length);
            GC.KeepAlive(this);
            return new TextureData { Width = raw.Width, Height = raw.Height, Rgba = rgba, IsSmooth = raw.IsSmooth != 0 };
        }

        /// <summary>The images that could not be read.</summary>
        public string[] Problems
        {
            get
            {
                Check(Native.cf_draw_list_problems(Handle, out IntPtr text));
                return Native.Lines(text, this);
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawInput
    {
        public Held Buttons;
        public Vec2 Stick;
        public uint HasPosition;
        public Vec2 Position;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawEvent
    {
        public ulong Id, By, Shooter;
        public EventKind Kind;
        public int Amount;
        public Vec2 Position, Normal;
        public IntPtr Name, Tags;
        public float Damage;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawBoss
    {
        public ulong Id;
        public int PhasesDone, PhaseCount;
        public float Health;
        public int FramesLeft, Bonus, IsShielded;
        public IntPtr Name, PhaseName;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawFrame
    {
        public IntPtr Instances, Batches;
        public int InstanceCount, BatchCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawTexture
    {
        public IntPtr Rgba;
        public int Width, Height, IsSmooth;
    }

    /// <summary>The functions of curtainfire.h, and the conversions that they need.</summary>
    static class Native
    {
        const string Library = "curtainfire";
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public delegate Status Reader(uint handle, IntPtr buffer, UIntPtr capacity, out UIntPtr count);

        // Making these once keeps a frame free of garbage.
        public static readonly Reader ReadEvents = cf_world_events;
        public static readonly Reader ReadBullets = cf_world_bullets;
        public static readonly Reader ReadEnemies = cf_world_enemies;
        public static readonly Reader ReadInstances = cf_draw_list_instances;

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new CurtainfireException(status, Text(cf_last_error()));
        }

        /// <summary>Has the library fill an array in one call, and first grows that if it is too short.</summary>
        public static ArraySegment<T> Fill<T>(ref T[] items, Resource owner, Reader read) where T : struct
        {
            while (true)
            {
                GCHandle pin = GCHandle.Alloc(items, GCHandleType.Pinned);
                Status status = read(owner.Handle, pin.AddrOfPinnedObject(), (UIntPtr)items.Length, out UIntPtr count);
                pin.Free();
                if (status != Status.ShortBuffer)
                {
                    owner.Check(status);
                    return new ArraySegment<T>(items, 0, (int)count);
                }
                items = new T[2 * (int)count];
            }
        }

        public static UIntPtr LengthOf(byte[] bytes) => (UIntPtr)(bytes?.Length ?? 0);

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        public static string[] Lines(IntPtr text, Resource owner)
        {
            string[] lines = Text(text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            GC.KeepAlive(owner);
            return lines;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern IntPtr cf_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_load(byte[] path, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_from_bytes(byte[] bytes, UIntPtr length, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_bullets_only(uint level, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_with_patterns_of(uint level, uint other, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_names(uint level, uint kind, out IntPtr result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_level_free(uint level);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_with_options(uint level, ulong seed, float rank, uint maxBullets, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_clone(uint world, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_to_bytes(uint world, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_from_bytes(uint level, byte[] bytes, UIntPtr length, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_step(uint world, ref RawInput input);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_free(uint world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_events(uint world, IntPtr buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_bullets(uint world, IntPtr buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_enemies(uint world, IntPtr buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_actor(uint world, ulong id, out Actor result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_standing(uint world, out Standing result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_boss(uint world, out RawBoss result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_camera(uint world, float blend, out Area result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_flag(uint world, byte[] name, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_state_hash(uint world, out ulong result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_problems(uint world, out IntPtr result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_rank(uint world, float rank);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_parameter(uint world, byte[] name, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_flag(uint world, byte[] name, uint isOn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_power(uint world, uint power);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_lives(uint world, uint lives);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_bombs(uint world, uint bombs);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_place_player(uint world, float x, float y);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_protect_player(uint world, uint frames);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_damage_enemy(uint world, ulong enemy, float damage);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_field(uint world, ref Area field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_set_target(uint world, float x, float y);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_clear_bullets(uint world, Team team, float x, float y, float radius, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_reflect_bullet(uint world, ulong bullet, float normalX, float normalY, Team team);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_signal(uint world, byte[] tag, byte[] routine, out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_world_remove(uint world, ulong id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_add(uint world, ref Guest guest, out ulong result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_replace(uint world, ulong id, ref Guest guest);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_move(uint world, ulong id, float x, float y);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_turn(uint world, ulong id, float degrees);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_protect(uint world, ulong id, uint frames);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_set_parameter(uint world, ulong id, byte[] name, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_start_pattern(uint world, ulong id, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_guest_stop_patterns(uint world, ulong id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_new(out uint result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_update(uint list, uint world, ref Area area, float zoom, float blend, out RawFrame result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_instances(uint list, IntPtr buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_texture(uint list, uint id, out RawTexture result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_problems(uint list, out IntPtr result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status cf_draw_list_free(uint list);
    }
}
