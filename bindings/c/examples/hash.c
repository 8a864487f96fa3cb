/* Plays a level without input, and prints its hash as `curtainfire sim` does. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "curtainfire.h"

/* Ends the program if a call has failed. */
static void check(CfStatus status) {
    if (status != CF_STATUS_OK) {
        fprintf(stderr, "%s\n", cf_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: hash FILE FRAMES\n");
        return 2;
    }
    CfLevel level;
    CfWorld world;
    check(cf_level_load(argv[1], &level));
    check(cf_world_new(level, &world));

    CfInput nothing = {0};
    for (long frames = atol(argv[2]); frames > 0; frames--) {
        check(cf_world_step(world, &nothing));
    }
    uint64_t hash;
    check(cf_world_state_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);

    check(cf_world_free(world));
    check(cf_level_free(level));
    return 0;
}
