/* Model text prints from any thread. Its lines wait here until R's thread shows them. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

typedef struct Line {
  struct Line *next;
  char text[];
} Line;

static _Atomic(Line *) newest = NULL;
/* Taken from the queue, oldest first. It is not a local, because printing can be interrupted. */
static Line *unshown = NULL;

void queue_line(void *user, const char *line) {
  (void)user;
  const size_t size = strlen(line) + 1;
  Line *queued = malloc(sizeof *queued + size);
  if (queued == NULL) return;
  memcpy(queued->text, line, size);
  queued->next = atomic_load(&newest);
  while (!atomic_compare_exchange_weak(&newest, &queued->next, queued)) continue;
}

static bool take_lines(void) {
  if (unshown != NULL) return true;
  if (atomic_load(&newest) == NULL) return false;
  for (Line *line = atomic_exchange(&newest, NULL), *older; line != NULL; line = older) {
    older = line->next;
    line->next = unshown;
    unshown = line;
  }
  return true;
}

static void drop_first(void) {
  Line *first = unshown;
  unshown = first->next;
  free(first);
}

void show_lines(void) {
  if (!take_lines()) return;
  while (unshown != NULL) {
    SEXP line = PROTECT(r_string(unshown->text));
    drop_first();
    Rprintf("%s\n", Rf_translateChar(line));
    UNPROTECT(1);
  }
}

void drop_lines(void) {
  while (take_lines()) drop_first();
}
