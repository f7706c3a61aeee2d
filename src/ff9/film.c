#include "ff9/motion.h"
#include "image/movie.h"

typedef struct film {
    const cel_ff9_scene *scene;
    cel_ff9_view view;
    cel_arena scratch;
} film;

static cel_status draw_frame(void *user, size_t number, cel_movie_frame *frame, cel_error *error) {
    film *job = user;
    cel_ff9_view view = job->view;
    view.turn += (double)number * view.spin;
    view.frame += CEL_MIN((int)number, INT32_MAX - CEL_MAX(view.frame, 0));
    frame->ticks = CEL_TICKS_PER_SECOND / CEL_FF9_FRAMES_PER_SECOND;
    cel_arena_free(&job->scratch);
    return cel_ff9_draw(job->scene, &view, &job->scratch, &frame->image, error);
}

cel_status cel_ff9_film(const cel_ff9_scene *scene, const cel_ff9_view *view, size_t frame_count,
                        cel_movie_format format, cel_arena *arena, cel_bytes *file,
                        cel_error *error) {
    film job = {scene, view ? *view : (cel_ff9_view){}, {}};
    cel_movie_source source = {.frame = draw_frame, .user = &job, .frame_count = frame_count};
    cel_status status =
        cel_movie_encode(&source, format, job.view.threads, NULL, arena, file, error);
    cel_arena_free(&job.scratch);
    return status;
}
