/* Plays any export in a window, with SDL 2.0.18 or later.
 * Arrows move, X fires, Z jumps, C bombs, V dashes and Shift slows. Escape quits. */

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "curtainfire.h"

#define STEP_SECONDS (1.0 / 60.0)
/* After a stall, the game catches up on no more than this much time. */
#define MAX_CATCH_UP_SECONDS 0.25
#define QUADS_PER_CALL 1024

/* One of the draw list's textures, once it has been uploaded. */
typedef struct Upload {
    uint32_t id;
    SDL_Texture *texture;
    struct Upload *next;
} Upload;

/* Where the camera's view lies in the window. */
typedef struct {
    CfRect camera;
    float zoom;
} View;

/* Ends the program if a call has failed. */
static void check(CfStatus status) {
    if (status != CF_STATUS_OK) {
        fprintf(stderr, "%s\n", cf_last_error());
        exit(1);
    }
}

static CfInput read_keys(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    CfInput input = {0};
    input.buttons = held[SDL_SCANCODE_LEFT] * CF_BUTTON_LEFT | held[SDL_SCANCODE_RIGHT] * CF_BUTTON_RIGHT |
                    held[SDL_SCANCODE_UP] * CF_BUTTON_UP | held[SDL_SCANCODE_DOWN] * CF_BUTTON_DOWN |
                    held[SDL_SCANCODE_X] * CF_BUTTON_FIRE | held[SDL_SCANCODE_Z] * CF_BUTTON_JUMP |
                    held[SDL_SCANCODE_C] * CF_BUTTON_BOMB | held[SDL_SCANCODE_V] * CF_BUTTON_DASH |
                    held[SDL_SCANCODE_LSHIFT] * CF_BUTTON_FOCUS;
    return input;
}

/* This is where a game would play its sounds. */
static void answer_events(CfWorld world) {
    static CfEvent *events = NULL;
    static size_t capacity = 0;
    size_t count;
    if (cf_world_events(world, events, capacity, &count) == CF_STATUS_SHORT_BUFFER) {
        capacity = 2 * count;
        events = realloc(events, capacity * sizeof *events);
        check(cf_world_events(world, events, capacity, &count));
    }
    for (size_t index = 0; index < count; index++) {
        if (events[index].kind == CF_EVENT_KIND_PLAYER_HIT) {
            printf("hit by \"%s\"\n", events[index].name);
        }
    }
}

static SDL_Texture *texture_of(SDL_Renderer *renderer, CfDrawList list, uint32_t id, Upload **uploads) {
    for (Upload *known = *uploads; known; known = known->next) {
        if (known->id == id) {
            return known->texture;
        }
    }
    CfTexture image;
    check(cf_draw_list_texture(list, id, &image));
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height);
    SDL_UpdateTexture(texture, NULL, image.rgba, 4 * image.width);
    SDL_SetTextureScaleMode(texture, image.is_smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_BlendFactor behind = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    SDL_SetTextureBlendMode(texture, SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, behind, SDL_BLENDOPERATION_ADD,
                                                                SDL_BLENDFACTOR_ONE, behind, SDL_BLENDOPERATION_ADD));
    Upload *upload = malloc(sizeof *upload);
    *upload = (Upload){id, texture, *uploads};
    *uploads = upload;
    return texture;
}

/* Frees the textures that the list will not use again, such as those of the last room. */
static void free_old_textures(CfDrawList list, Upload **link) {
    while (*link) {
        Upload *upload = *link;
        CfTexture image;
        if (cf_draw_list_texture(list, upload->id, &image) == CF_STATUS_OK) {
            link = &upload->next;
        } else {
            *link = upload->next;
            SDL_DestroyTexture(upload->texture);
            free(upload);
        }
    }
}

static SDL_Vertex vertex_of(const CfInstance *quad, float across, float down, View view) {
    float x = quad->corner[0] + quad->across[0] * across + quad->down[0] * down;
    float y = quad->corner[1] + quad->across[1] * across + quad->down[1] * down;
    return (SDL_Vertex){
        .position = {(x - view.camera.left) * view.zoom, (y - view.camera.top) * view.zoom},
        .color = {quad->tint[0], quad->tint[1], quad->tint[2], quad->tint[3]},
        .tex_coord = {quad->part[0] + quad->part[2] * across, quad->part[1] + quad->part[3] * down},
    };
}

static void draw_quads(SDL_Renderer *renderer, SDL_Texture *texture, const CfInstance *quads, uint32_t count,
                       View view) {
    static const float CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    static SDL_Vertex vertices[6 * QUADS_PER_CALL];
    int used = 0;
    for (uint32_t index = 0; index < count; index++) {
        for (int corner = 0; corner < 6; corner++) {
            vertices[used++] = vertex_of(&quads[index], CORNERS[corner][0], CORNERS[corner][1], view);
        }
        if (used == 6 * QUADS_PER_CALL || index + 1 == count) {
            SDL_RenderGeometry(renderer, texture, vertices, used, NULL, 0);
            used = 0;
        }
    }
}

/* Draws the camera's view as large as it fits, in the middle of the window. */
static void draw(SDL_Renderer *renderer, CfWorld world, CfDrawList list, float blend, Upload **uploads) {
    int width, height;
    View view;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    check(cf_world_camera(world, blend, &view.camera));
    view.zoom = SDL_min(width / view.camera.width, height / view.camera.height);
    SDL_Rect screen = {.w = view.camera.width * view.zoom, .h = view.camera.height * view.zoom};
    screen.x = (width - screen.w) / 2;
    screen.y = (height - screen.h) / 2;
    SDL_RenderClear(renderer);
    SDL_RenderSetViewport(renderer, &screen);

    CfFrame frame;
    check(cf_draw_list_update(list, world, &view.camera, view.zoom, blend, &frame));
    free_old_textures(list, uploads);
    for (uint32_t index = 0; index < frame.batch_count; index++) {
        CfBatch batch = frame.batches[index];
        SDL_Texture *texture = texture_of(renderer, list, batch.texture, uploads);
        draw_quads(renderer, texture, frame.instances + batch.first, batch.count, view);
    }
    SDL_RenderPresent(renderer);
}

static void show_standing(SDL_Window *window, CfWorld world) {
    CfStanding standing;
    char title[64];
    check(cf_world_standing(world, &standing));
    const char *outcome = standing.is_finished ? "Finished. " : standing.is_lost ? "Game over. " : "";
    int length = snprintf(title, sizeof title, "%sScore %" PRIu64, outcome, standing.score);
    if (standing.lives >= 0) {
        snprintf(title + length, sizeof title - length, ", lives %d", (int)standing.lives);
    }
    SDL_SetWindowTitle(window, title);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: play FILE\n");
        return 2;
    }
    CfLevel level;
    CfWorld world;
    CfDrawList list;
    check(cf_level_load(argv[1], &level));
    check(cf_world_new(level, &world));
    check(cf_draw_list_new(&list));

    SDL_Init(SDL_INIT_VIDEO);
    CfRect camera;
    check(cf_world_camera(world, 1, &camera));
    float zoom = SDL_min(1200 / camera.width, 720 / camera.height);
    SDL_Window *window = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, camera.width * zoom,
                                          camera.height * zoom, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    /* SDL's software renderer cannot blend with premultiplied alpha. */
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (!renderer) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }

    Upload *uploads = NULL;
    double seconds_due = 0;
    Uint64 last_tick = SDL_GetPerformanceCounter();
    while (!SDL_QuitRequested() && !SDL_GetKeyboardState(NULL)[SDL_SCANCODE_ESCAPE]) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        Uint64 tick = SDL_GetPerformanceCounter();
        seconds_due += (double)(tick - last_tick) / SDL_GetPerformanceFrequency();
        last_tick = tick;
        for (seconds_due = SDL_min(seconds_due, MAX_CATCH_UP_SECONDS); seconds_due >= STEP_SECONDS;
             seconds_due -= STEP_SECONDS) {
            CfInput input = read_keys();
            check(cf_world_step(world, &input));
            answer_events(world);
        }
        show_standing(window, world);
        draw(renderer, world, list, seconds_due / STEP_SECONDS, &uploads);
    }
    SDL_Quit();
    return 0;
}
