// Tests.exe runs the tests. With `hashes` it plays as the C host does, and with `link` until a tool has come and gone.
using System;
using System.IO;
using System.Threading;
using Ruse;

static class Tests {
  static int passed, failed;

  public static void Run(string name, Action test) {
    try {
      test();
      ++passed;
    } catch (Exception failure) {
      ++failed;
      Console.WriteLine($"{name}: {failure}");
    }
  }

  static void PlayForATool() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      bool hasCome = false;
      int reloads = 0;
      var options = new LinkOptions { Script = "lab.ruse" };
      options.OnAttach = () => {
        hasCome = true;
        lab.World.RecordSource("lab.ruse", File.ReadAllText("lab.ruse"));
        lab.World.RecordName(worker, "warden");
      };
      options.OnReload = program => {
        if (++reloads == 1)
          throw new InvalidOperationException("not in a cutscene");
        lab.World.Reload(program);
      };
      using (var link = new Link(lab.World, options)) {
        Console.WriteLine("listening");
        for (; !hasCome || link.IsAttached; Thread.Sleep(5)) {
          if (link.Update())
            lab.Tick();
        }
      }
      Console.WriteLine($"hurt {worker.Get(LabScript.Keys.Hurt)}, {reloads} reloads");
    }
  }

  static int Main(string[] arguments) {
    if (arguments.Length == 0) {
      Using.All();
      Keeping.All();
      Misusing.All();
      Console.WriteLine($"{passed} passed, {failed} failed");
    } else if (arguments[0] == "hashes") {
      Hashes.Print();
    } else {
      PlayForATool();
    }
    return failed;
  }
}
