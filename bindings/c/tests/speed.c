/* Prints the median milliseconds of a step and its draw list, and the number of quads. */

#include <time.h>

#include "expect.h"

#define WARM_FRAMES 600
#define TIMED_FRAMES 200

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

int main(int argc, char **argv) {
    CfLevel level;
    CfWorld world;
    CfDrawList list;
    CfInput nothing = {0};
    CfRect camera;
    CfFrame frame;
    double times_ms[TIMED_FRAMES];
    EXPECT(argc == 2);
    OK(cf_level_load(argv[1], &level));
    OK(cf_world_new(level, &world));
    OK(cf_draw_list_new(&list));
    for (int index = 0; index < WARM_FRAMES; index++) {
        OK(cf_world_step(world, &nothing));
    }
    for (int index = 0; index < TIMED_FRAMES; index++) {
        double start_ms = now_ms();
        OK(cf_world_step(world, &nothing));
        OK(cf_world_camera(world, 1, &camera));
        OK(cf_draw_list_update(list, world, &camera, 1, 1, &frame));
        times_ms[index] = now_ms() - start_ms;
    }
    qsort(times_ms, TIMED_FRAMES, sizeof *times_ms, compare);
    printf("%.3f %u\n", times_ms[TIMED_FRAMES / 2], frame.instance_count);
    return 0;
}
