// Makes a Node addon of a list of functions over byte arrays. The callers are the races, which give
// each array the length that its function expects. Results go into arrays of the caller's, so that
// a native peer pays for no allocation in JavaScript.
#include <node_api.h>
#include <stdbool.h>
#include <stddef.h>

#define MOST_ARGUMENTS 4

typedef struct {
  unsigned char *at;
  size_t length;
} bytes;

typedef struct {
  const char *name;
  // JavaScript gets this answer: whether the call succeeded, or the signature holds.
  bool (*run)(const bytes *arguments);
} addon_function;

static napi_value call_function(napi_env env, napi_callback_info info) {
  napi_value given[MOST_ARGUMENTS], answer;
  bytes arguments[MOST_ARGUMENTS] = {0};
  size_t count = MOST_ARGUMENTS;
  void *function;
  napi_get_cb_info(env, info, &count, given, NULL, &function);
  for (size_t i = 0; i < count && i < MOST_ARGUMENTS; i++) {
    void *at;
    if (napi_get_buffer_info(env, given[i], &at, &arguments[i].length) != napi_ok) {
      napi_throw_type_error(env, NULL, "Every argument must be a Uint8Array.");
      return NULL;
    }
    arguments[i].at = at;
  }
  napi_get_boolean(env, ((const addon_function *)function)->run(arguments), &answer);
  return answer;
}

// The list ends with a function that has no name.
static napi_value export_functions(napi_env env, napi_value exports, const addon_function *list) {
  for (; list->name; list++) {
    napi_value function;
    napi_create_function(env, list->name, NAPI_AUTO_LENGTH, call_function, (void *)list, &function);
    napi_set_named_property(env, exports, list->name, function);
  }
  return exports;
}
