/* The animation player. */
#include <celkit/sprite.h>

static bool goes_back(const cel_nanr_sequence *sequence) {
    return sequence->mode == CEL_NANR_PING_PONG_ONCE || sequence->mode == CEL_NANR_PING_PONG_LOOP;
}

static uint16_t first_frame(const cel_nanr_sequence *sequence) {
    return sequence->loop_start < sequence->frame_count ? (uint16_t)sequence->loop_start : 0;
}

uint64_t cel_sequence_period(const cel_nanr_sequence *sequence) {
    uint64_t ticks = 0;
    for (size_t i = first_frame(sequence); i < sequence->frame_count; i++)
        ticks += sequence->frames[i].duration;
    return goes_back(sequence) ? 2 * ticks : ticks;
}

/* True when the step began another pass. */
static bool step(cel_player *player) {
    const cel_nanr_sequence *sequence = player->sequence;
    uint16_t first = first_frame(sequence);
    if (player->backward && player->frame > first) {
        player->frame--;
    } else if (!player->backward && player->frame + 1u < sequence->frame_count) {
        player->frame++;
    } else if (!player->backward && goes_back(sequence)) {
        player->backward = true;
    } else if (cel_sequence_loops(sequence)) {
        player->frame = first;
        player->backward = false;
        return true;
    } else {
        player->finished = true;
        if (player->backward && first > 0)
            player->frame--;
    }
    return false;
}

/* Also ends a sequence that has no duration at all. Rare, so kept out of the caller's way. */
[[gnu::noinline]] static uint32_t skip_passes(cel_player *player, uint32_t ticks) {
    uint64_t period = cel_sequence_period(player->sequence);
    player->finished = period == 0;
    return period && period <= ticks ? ticks % (uint32_t)period : ticks;
}

void cel_player_advance(cel_player *player, uint32_t ticks) {
    const cel_nanr_frame *frames = player->sequence->frames;
    player->time += ticks;
    uint32_t left = ticks > UINT32_MAX - player->elapsed ? UINT32_MAX : player->elapsed + ticks;
    while (!player->finished && left >= frames[player->frame].duration) {
        left -= frames[player->frame].duration;
        if (step(player) && left >= frames[player->frame].duration)
            left = skip_passes(player, left);
    }
    player->elapsed = left;
}

void cel_player_start(cel_player *player, const cel_nanr_sequence *sequence) {
    *player = (cel_player){
        .sequence = sequence, .frame = first_frame(sequence), .finished = !sequence->frame_count};
    cel_player_advance(player, 0);
}
