/* Prints a line of tests/outside/hashes.txt for each file, going through a save on the way. */

#include <inttypes.h>

#include "expect.h"

static CfWorld saved_and_restored(CfLevel level, CfWorld world) {
    size_t length;
    EXPECT(cf_world_to_bytes(world, NULL, 0, &length) == CF_STATUS_SHORT_BUFFER);
    uint8_t *bytes = malloc(length);
    OK(cf_world_to_bytes(world, bytes, length, &length));
    OK(cf_world_free(world));
    OK(cf_world_from_bytes(level, bytes, length, &world));
    free(bytes);
    return world;
}

int main(int argc, char **argv) {
    for (int file = 1; file < argc; file++) {
        CfLevel level;
        CfWorld world;
        OK(cf_level_load(argv[file], &level));
        OK(cf_world_new(level, &world));
        printf("%s", argv[file]);
        for (int frame = 1; frame <= 1800; frame++) {
            CfInput input = {.buttons = CF_BUTTON_FIRE};
            input.buttons |= frame % 170 < 100 ? CF_BUTTON_RIGHT : CF_BUTTON_LEFT;
            input.buttons |= frame % 50 < 20 ? CF_BUTTON_JUMP : 0;
            OK(cf_world_step(world, &input));
            if (frame == 100) {
                world = saved_and_restored(level, world);
            }
            if (frame % 600 == 0) {
                uint64_t hash;
                OK(cf_world_state_hash(world, &hash));
                printf(" %016" PRIx64, hash);
            }
        }
        printf("\n");
        OK(cf_world_free(world));
        OK(cf_level_free(level));
    }
    return 0;
}
