#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include "cli/request.h"
#include "cli/terminal.h"

using namespace mixwell::cli;

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size fails like a full disk
  try {
    const Request request = parse_arguments(argc, argv);
    const int status = request.command ? request.command(request) : 0;
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Failure(std::string("Cannot write the output: ") + std::strerror(errno) + ".");
    }
    return status;
  } catch (const Failure& failure) {
    tell(failure.what());
    return failure.status;
  } catch (const std::bad_alloc&) {
    tell("There is not enough memory.");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return kBadRun;
}
