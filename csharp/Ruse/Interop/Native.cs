// The functions of the C API, by their own names. Every parameter is blittable, so a call needs no marshalling.
// A `size_t` is an IntPtr, and a `bool` is a byte.
using System;
using System.Runtime.InteropServices;

namespace Ruse.Interop {

  static unsafe class Native {
    // With `lib` on Windows too, where ruse.dll would be the same file as Ruse.dll.
    const string Runtime = "libruse", Link = "libruse-link", Compiler = "libruse-compiler";
    const CallingConvention C = CallingConvention.Cdecl;

    public const uint NotFound = uint.MaxValue;

    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte* ruse_version();
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_program_load(byte* bytecode, IntPtr size, IntPtr allocator, IntPtr* program,
                                                  ruse_error* error);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern void ruse_program_destroy(IntPtr program);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern uint ruse_agent_type_find(IntPtr program, byte* name);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern uint ruse_key_find(IntPtr program, byte* name);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern uint ruse_event_find(IntPtr program, byte* name);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_agent_type_describe(IntPtr program, uint type, ruse_agent_type_info* info);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_extern_describe(IntPtr program, uint index, ruse_extern_info* info);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_type_describe(IntPtr program, uint type, ruse_type_info* info);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ruse_world_def ruse_world_def_default();
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_create(IntPtr program, ruse_world_def* def, IntPtr* world,
                                                  ruse_error* error);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_destroy(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte* ruse_world_error(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ruse_world_counts ruse_world_count(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern IntPtr ruse_world_program(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_reserve(IntPtr world, uint type, uint count);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_tick(IntPtr world, long now);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern long ruse_world_now(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ulong ruse_world_tick_count(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ulong ruse_world_hash(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_spawn(IntPtr world, uint type, int team, ulong* agent);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_request_spawn(IntPtr world, uint type, int team, ulong tag);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_entity_spawn(IntPtr world, ulong* entity);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_entity_destroy(IntPtr world, ulong entity);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_entity_alive(IntPtr world, ulong entity);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ulong ruse_entity_next(IntPtr world, ulong entity);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_entity_set_user_data(IntPtr world, ulong entity, ulong data);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ulong ruse_entity_user_data(IntPtr world, ulong entity);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_team_forget(IntPtr world, int team);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_assign(IntPtr world, ulong agent, byte* behaviour);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_restart(IntPtr world, ulong agent);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_fault(IntPtr world, ulong agent, byte* message);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_extern_fault(IntPtr world, ulong agent, byte* message);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_set_team(IntPtr world, ulong agent, int team);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_set_period(IntPtr world, ulong agent, uint period);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_set_time_scale(IntPtr world, ulong agent, float scale);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern long ruse_agent_now(IntPtr world, ulong agent);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_agent_describe(IntPtr world, ulong agent, ruse_agent_info* info);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_agent_is(IntPtr world, ulong agent, byte* path);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern IntPtr ruse_agent_format(IntPtr world, ulong agent, byte* text, IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_key_write_as(IntPtr world, ulong agent, uint key, ruse_layout* layout,
                                                  byte* value);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_key_read_as(IntPtr world, ulong agent, uint key, ruse_layout* layout, byte* value);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_key_write_many_as(IntPtr world, Entity* agents, uint count, uint key,
                                                       ruse_layout* layout, byte* values, IntPtr stride);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_sense_write_as(IntPtr world, uint sense, ruse_layout* layout, byte* value);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_sense_read_as(IntPtr world, uint sense, ruse_layout* layout, byte* value);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_sense_bind_as(IntPtr world, uint type, uint sense, ruse_layout* layout,
                                                   IntPtr values, IntPtr stride, uint count);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_event_post_as(IntPtr world, ulong agent, uint number, ruse_layout* layout,
                                                   byte* fields);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_action_finish(IntPtr world, ulong agent, uint ticket, byte succeeded);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_action_finish_with(IntPtr world, ulong agent, uint ticket, byte* result,
                                                        IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_action_set_result(IntPtr world, ulong agent, uint ticket, byte* result,
                                                       IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte ruse_script_spawn_value(IntPtr world, byte* key, byte* value, IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_string_intern(IntPtr world, byte* text, uint* number);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte* ruse_string_text(IntPtr world, uint number);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_snapshot_take(IntPtr world, IntPtr* snapshot);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_snapshot_restore(IntPtr world, IntPtr snapshot);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern void ruse_snapshot_destroy(IntPtr snapshot);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_save(IntPtr world, ruse_bytes* save);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_load(IntPtr world, byte* save, IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_world_reload(IntPtr world, IntPtr program);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_save(IntPtr world, ulong agent, ruse_bytes* save);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_load(IntPtr world, byte* save, IntPtr size, IntPtr map, IntPtr user,
                                                ulong* agent);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_agent_discard(IntPtr world, ulong agent);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern void ruse_bytes_release(ruse_bytes* bytes);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ruse_recording_def ruse_recording_def_default();
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_recording_start(IntPtr world, ruse_recording_def* def);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_recording_stop(IntPtr world);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_recording_add_source(IntPtr world, byte* path, byte* text, IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_recording_add_name(IntPtr world, ulong entity, byte* name);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_recording_add_note(IntPtr world, byte* tag, byte* bytes, IntPtr size);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern Status ruse_replay_create(IntPtr recording, IntPtr size, IntPtr def, IntPtr* replay,
                                                   ruse_error* error);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern void ruse_replay_destroy(IntPtr replay);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern IntPtr ruse_replay_world(IntPtr replay);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern ReplayProgress ruse_replay_step(IntPtr replay);
    [DllImport(Runtime, CallingConvention = C)]
    public static extern byte* ruse_replay_error(IntPtr replay);

    [DllImport(Link, CallingConvention = C)]
    public static extern ruse_link_def ruse_link_def_default();
    [DllImport(Link, CallingConvention = C)]
    public static extern Status ruse_link_start(IntPtr world, ruse_link_def* def, IntPtr* link, ruse_error* error);
    [DllImport(Link, CallingConvention = C)]
    public static extern byte ruse_link_update(IntPtr link);
    [DllImport(Link, CallingConvention = C)]
    public static extern byte ruse_link_is_attached(IntPtr link);
    [DllImport(Link, CallingConvention = C)]
    public static extern void ruse_link_stop(IntPtr link);

    [DllImport(Compiler, CallingConvention = C)]
    public static extern ruse_compile_def ruse_compile_def_default();
    [DllImport(Compiler, CallingConvention = C)]
    public static extern IntPtr ruse_compile(byte* path, ruse_compile_def* def);
    [DllImport(Compiler, CallingConvention = C)]
    public static extern void ruse_compilation_destroy(IntPtr compilation);
    [DllImport(Compiler, CallingConvention = C)]
    public static extern byte* ruse_compilation_bytecode(IntPtr compilation, IntPtr* size);
    [DllImport(Compiler, CallingConvention = C)]
    public static extern byte* ruse_compilation_messages(IntPtr compilation);
    [DllImport(Compiler, CallingConvention = C)]
    public static extern byte* ruse_compilation_file(IntPtr compilation, IntPtr index);
    [DllImport(Compiler, CallingConvention = C)]
    public static extern Status ruse_compilation_record_source(IntPtr compilation, IntPtr world);
  }

}
