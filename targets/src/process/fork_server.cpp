// Preloaded into a tool, this stops it just before `main`, and forks a copy for each run.
// Most of a tool's start is the loading of libraries and their constructors, which then happen
// once. It needs only libc. `fork_server.rs` has the other end of the socket on standard input.

#include <dirent.h>
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using Main = int (*)(int, char **, char **);

constexpr const char *variable = "IRSMITH_FORK_SERVER";
constexpr int streamCount = 3;

Main realMain;
int argumentCount;
char **arguments;

struct Request {
  int streams[streamCount];
  /// Words that each end in a null and start with `a` for an argument or `e` for a variable.
  char *words;
  uint32_t size;
};

/// A fork copies only the thread that makes it.
bool hasOneThread() {
  DIR *tasks = opendir("/proc/self/task");
  if (!tasks)
    return false;
  int count = 0;
  while (dirent *entry = readdir(tasks))
    count += entry->d_name[0] != '.';
  closedir(tasks);
  return count == 1;
}

void reply(int32_t number) {
  if (send(STDIN_FILENO, &number, sizeof number, MSG_NOSIGNAL) != sizeof number)
    _exit(0);
}

/// The server ends here when irsmith closes the socket.
Request receive() {
  Request request;
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof request.streams)];
  iovec size{&request.size, sizeof request.size};
  msghdr message{nullptr, 0, &size, 1, control, sizeof control, 0};
  if (recvmsg(STDIN_FILENO, &message, MSG_WAITALL) != sizeof request.size ||
      !CMSG_FIRSTHDR(&message))
    _exit(0);
  memcpy(request.streams, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof request.streams);
  request.words = static_cast<char *>(malloc(request.size));
  if (recv(STDIN_FILENO, request.words, request.size, MSG_WAITALL) != ssize_t(request.size))
    _exit(0);
  return request;
}

void adopt(const Request &request) {
  for (int stream = 0; stream < streamCount; ++stream) {
    dup2(request.streams[stream], stream);
    close(request.streams[stream]);
  }
  arguments = static_cast<char **>(calloc(request.size + 1, sizeof(char *)));
  for (char *word = request.words; word < request.words + request.size; word += strlen(word) + 1) {
    if (*word == 'a')
      arguments[argumentCount++] = word + 1;
    else
      putenv(word + 1);
  }
}

/// Returns only in a copy, which is then ready for `main`.
[[gnu::noinline]] void serve() {
  if (!hasOneThread())
    _exit(0);
  reply(getpid());
  while (true) {
    Request request = receive();
    pid_t copy = fork();
    if (copy < 0)
      _exit(0);
    // On both sides, so that the group exists whichever runs first.
    setpgid(copy, 0);
    if (copy == 0)
      return adopt(request);
    for (int stream : request.streams)
      close(stream);
    free(request.words);
    reply(copy);
    int status;
    if (waitpid(copy, &status, 0) < 0)
      _exit(0);
    reply(status);
  }
}

/// Both functions below end in a jump, so that a crash has the stack that it has without them.
int servingMain(int, char **, char **) {
  serve();
  return realMain(argumentCount, arguments, environ);
}

} // namespace

extern "C" int __libc_start_main(Main main, int count, char **words, void *init, void *fini,
                                 void *loaderFini, void *stackEnd) {
  auto real = reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, __func__));
  // What the tool starts in turn inherits the library, but is no server.
  if (getenv(variable)) {
    unsetenv(variable);
    unsetenv("LD_BIND_NOW");
    realMain = main;
    main = servingMain;
  }
  return real(main, count, words, init, fini, loaderFini, stackEnd);
}
