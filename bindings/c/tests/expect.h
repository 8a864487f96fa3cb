#include <stdio.h>
#include <stdlib.h>

#include "curtainfire.h"

/* Ends the program unless a condition holds. */
#define EXPECT(condition)                                                                         \
    do {                                                                                          \
        if (!(condition)) {                                                                       \
            fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, cf_last_error()); \
            exit(1);                                                                              \
        }                                                                                         \
    } while (0)

#define OK(call) EXPECT((call) == CF_STATUS_OK)
