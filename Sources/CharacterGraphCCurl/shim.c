#include "shim.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// These numbers are part of libcurl's stable ABI. Stating them spares the build its headers.
enum {
  GLOBAL_DEFAULT = 3,
  ERROR_OUT_OF_MEMORY = 27,
  INFO_RESPONSE_CODE = 0x200002,
  OPTION_LOW_SPEED_LIMIT = 19,
  OPTION_LOW_SPEED_TIME = 20,
  OPTION_NOPROGRESS = 43,
  OPTION_CONNECTTIMEOUT = 78,
  OPTION_NOSIGNAL = 99,
  OPTION_WRITEDATA = 10001,
  OPTION_URL = 10002,
  OPTION_USERAGENT = 10018,
  OPTION_HTTPHEADER = 10023,
  OPTION_HEADERDATA = 10029,
  OPTION_XFERINFODATA = 10057,
  OPTION_CAINFO = 10065,
  OPTION_WRITEFUNCTION = 20011,
  OPTION_HEADERFUNCTION = 20079,
  OPTION_XFERINFOFUNCTION = 20219,
};

struct CurlLibrary {
  int (*global_init)(long flags);
  void *(*easy_init)(void);
  int (*easy_setopt)(void *handle, int option, ...);
  int (*easy_perform)(void *handle);
  int (*easy_getinfo)(void *handle, int info, ...);
  void (*easy_reset)(void *handle);
  void (*easy_cleanup)(void *handle);
  const char *(*easy_strerror)(int code);
  void *(*slist_append)(void *list, const char *line);
  void (*slist_free_all)(void *list);
};

const CurlLibrary *curlLoad(const char *name) {
  void *file = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
  CurlLibrary *library = file ? malloc(sizeof *library) : NULL;
  if (!library) return NULL;
#define FIND(function) (library->function = dlsym(file, "curl_" #function))
  if (FIND(global_init) && FIND(easy_init) && FIND(easy_setopt) && FIND(easy_perform) &&
      FIND(easy_getinfo) && FIND(easy_reset) && FIND(easy_cleanup) && FIND(easy_strerror) &&
      FIND(slist_append) && FIND(slist_free_all) && library->global_init(GLOBAL_DEFAULT) == 0) {
    return library;
  }
  free(library);
  return NULL;
}

void *curlOpen(const CurlLibrary *library) { return library->easy_init(); }

void curlClose(const CurlLibrary *library, void *handle) { library->easy_cleanup(handle); }

const char *curlDescribe(const CurlLibrary *library, int code) {
  return library->easy_strerror(code);
}

static int onProgress(void *pointer, int64_t toGet, int64_t got, int64_t toSend, int64_t sent) {
  const CurlRequest *request = pointer;
  return request->isCancelled(request->context);
}

int curlGet(const CurlLibrary *library, void *handle, CurlRequest request, long *status) {
  int code = 0;
  void *headers = NULL;
  for (const char *line = strchr(request.lines, 0) + 1; *line; line = strchr(line, 0) + 1) {
    void *longer = library->slist_append(headers, line);
    if (longer) headers = longer; else code = ERROR_OUT_OF_MEMORY;
  }

#define SET(option, value) if (!code) code = library->easy_setopt(handle, OPTION_##option, value)
  SET(URL, request.lines);
  SET(HTTPHEADER, headers);
  SET(USERAGENT, request.userAgent);
  SET(NOSIGNAL, 1L);
  SET(CONNECTTIMEOUT, request.silenceSeconds);
  SET(LOW_SPEED_LIMIT, 1L);
  SET(LOW_SPEED_TIME, request.silenceSeconds);
  SET(HEADERFUNCTION, request.onHeader);
  SET(HEADERDATA, request.context);
  SET(WRITEFUNCTION, request.onBody);
  SET(WRITEDATA, request.context);
  SET(XFERINFOFUNCTION, onProgress);
  SET(XFERINFODATA, &request);
  SET(NOPROGRESS, 0L);
  if (*request.certificateFile) SET(CAINFO, request.certificateFile);

  if (!code) code = library->easy_perform(handle);
  if (!code) code = library->easy_getinfo(handle, INFO_RESPONSE_CODE, status);
  // The handle keeps its connections, but must not keep pointers to what is about to go.
  library->easy_reset(handle);
  library->slist_free_all(headers);
  return code;
}
