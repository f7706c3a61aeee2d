#include "project/apply_state.h"

cel_status cel_apply_load(const cel_apply_state *state, cel_role role, uint32_t member,
                          cel_arena *arena, cel_graphics *graphics, cel_error *error) {
    const cel_member_change *change = &state->changes[member];
    if (change->content.size)
        return cel_graphics_read(role, change->content, arena, graphics, error);
    return cel_graphics_load(state->job->source, role, member, arena, graphics, error);
}

cel_status cel_apply(const cel_apply_job *job, cel_arena *arena, cel_applied_members *members,
                     cel_error *error) {
    cel_apply_state state = {job, NULL, arena, error};
    *members = (cel_applied_members){};
    CEL_NEW(arena, state.changes, job->source->member_count, error);
    if (job->reencode)
        CEL_TRY(cel_apply_reencode(&state));
    CEL_TRY(cel_apply_forms(&state));
    CEL_TRY(cel_apply_check_references(&state));
    CEL_TRY(cel_apply_pictures(&state));
    CEL_TRY(cel_apply_check_objs(&state));
    for (uint32_t member = 0; member < job->source->member_count; member++) {
        cel_applied_member changed = {member, state.changes[member].content};
        if (changed.content.size)
            CEL_PUSH(arena, *members, changed, error);
    }
    return CEL_OK;
}
