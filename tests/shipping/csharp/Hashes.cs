// Does what ../game/main.c does, and must print the same.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Ruse;

sealed class Hashes : OrbitsScript.IExterns {
  const int Rate = 60, Ticks = 600, Probes = 12;

  ulong checksum;
  int reports, burns, prints, faults;

  public static void Print() {
    new Hashes().RunBoss();
    new Hashes().RunOrbits();
  }

  void NoteBytes(byte[] bytes, int start = 0) {
    for (int index = start; index < bytes.Length; ++index)
      checksum = unchecked((checksum ^ bytes[index]) * 0x100000001B3);
  }

  void Note<T>(T value)
      where T : struct {
    NoteBytes(MemoryMarshal.AsBytes(new Span<T>(new[] { value })).ToArray());
  }

  public void Report(Agent agent, OrbitsScript.Body body, OrbitsScript.ListOf6Float samples) {
    ++reports;
    Note(agent.Entity);
    Note(body);
    for (int index = 0; index < samples.Count; ++index) Note(samples[index]);
  }

  public Vec3 Wind(Agent agent, Vec3 at) => new Vec3(at.Z, -at.X, at.Y);

  public ActionReply StartBurn(Ticket ticket, OrbitsScript.Direction direction, RuseTime duration) {
    Note(duration);
    bool fails = direction == OrbitsScript.Direction.Sideways && ticket.Number % 3 == 0;
    return fails ? ActionReply.FailsAfter(RuseTime.Zero) : ActionReply.SucceedsAfter(duration);
  }

  public void EndBurn(Ticket ticket, Outcome outcome) {
    ++burns;
    Note(ticket.Number);
    Note(outcome);
  }

  void OnPrint(Agent agent, ReadOnlySpan<char> text) {
    ++prints;
    NoteBytes(Encoding.UTF8.GetBytes(text.ToString()));
  }

  void OnFault(Fault fault) {
    ++faults;
    Note(fault.Line);
    NoteBytes(Encoding.UTF8.GetBytes(fault.Stack.Split('\n')[0]));
  }

  World Create(string file, Extern[] externs) {
    using (var program = new RuseProgram(File.ReadAllBytes(file))) {
      return new World(program, new WorldOptions { Externs = externs, OnPrint = OnPrint, OnFault = OnFault });
    }
  }

  void Tick(World world, int number) {
    world.Tick(RuseTime.FromFrames(number, Rate));
    Note(world.Hash());
  }

  void SaveAndLoad(World world) {
    const int HeaderSize = 32;
    byte[] save = world.Save();
    NoteBytes(save, HeaderSize + BitConverter.ToInt32(save, HeaderSize - sizeof(int)));
    world.Load(save);
  }

  void RunBoss() {
    using (World world = Create("boss.rbc", null)) {
      Agent boss = world.Spawn(BossScript.Agents.Boss);
      int attacking = 0;
      for (int number = 0; number < 3 * Ticks; ++number) {
        if (number % 500 == 499)
          boss.Post(BossScript.Events.Burning);
        Tick(world, number);
        if (number % 100 == 0)
          SaveAndLoad(world);
        if (boss.Is("Attack"))
          ++attacking;
      }
      Console.WriteLine($"boss {checksum:x16}: {attacking} ticks attacking, {faults} faults");
    }
  }

  void RunOrbits() {
    using (World world = Create("orbits.rbc", OrbitsScript.Bind(this))) {
      SenseArray<float> heat = world.BindSense(OrbitsScript.Agents.Probe, OrbitsScript.Keys.Heat, Probes);
      var probes = new Agent[Probes];
      for (int index = 0; index < Probes; ++index) probes[index] = world.Spawn(OrbitsScript.Agents.Probe, index % 3);
      Agent doomed = world.Spawn(OrbitsScript.Agents.Comet, 0);
      for (int number = 0; number < Ticks; ++number) {
        heat[number % Probes] = number * 37 % 100;
        var blow = new OrbitsScript.Struck { Push = new Vec3(number % 7, -1, 0.5f), By = doomed };
        if (number % 11 == 0)
          probes[number % Probes].Post(OrbitsScript.Events.Struck, blow);
        if (number == Ticks / 2)
          doomed.Destroy();
        Tick(world, number);
      }
      Console.WriteLine($"orbits {checksum:x16}: {reports} reports, {burns} burns, {prints} prints, {faults} faults");
    }
  }
}
