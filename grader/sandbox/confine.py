"""Linux confinement: Landlock for files, a seccomp allow-list for everything else, and resource limits."""

import errno
import os
import resource
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import psutil
import pyseccomp as seccomp
from py_landlock import AccessFs, abi, landlock_sys, prctl

from grader.sandbox.limits import MEGABYTE, Limits

SYSTEM_FILES = """/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup"""
# No socket, connect, fork, exec, ptrace, chmod, mount or setrlimit, among much else.
SYSTEM_CALLS = """read write readv writev pread64 pwrite64 lseek open openat close close_range stat fstat lstat
    newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync sendfile dup dup2 dup3
    pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 socketpair
    recvfrom getsockname getsockopt shutdown mmap munmap mremap mprotect madvise mbind brk membarrier futex
    set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu rt_sigaction rt_sigprocmask
    rt_sigreturn sigaltstack restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getpid getppid gettid getuid geteuid
    getgid getegid uname sysinfo getrandom umask wait4 exit exit_group"""
CLONE_THREAD = 0x10000
FCNTL_COMMANDS = (0, 1, 2, 3, 4, 1030)  # duplicating and flags, but no locks, leases or signals to others
IOCTL_REQUESTS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)  # is it a terminal, blocking, close on exec
READ = AccessFs.READ_FILE | AccessFs.READ_DIR
NEVER = AccessFs.EXECUTE | AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK | AccessFs.MAKE_SOCK | AccessFs.MAKE_SYM

Rule = tuple[Path, AccessFs]


class Confinement:
    """Worked out once in the template, and applied in each process forked from it."""

    def __init__(self, readable: Iterable[Path], private: Iterable[Path]) -> None:
        version = landlock_sys.get_abi_version()
        if version < 3:
            raise OSError("this kernel's Landlock cannot stop truncation, which needs Linux 6.2")
        self._handled = abi.get_supported_fs(version)
        hidden = [path.resolve() for path in private]
        libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), *SYSTEM_FILES.split()]
        libraries += [f"{sys.prefix}/lib", f"{sys.base_prefix}/lib"]
        libraries += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
        roots = {root.resolve() for root in [*map(Path, libraries), *readable]}
        self._rules = list({rule for root in roots for rule in _all_but(root, hidden)})

    def apply(self, scratch: Path, limits: Limits) -> None:
        in_use = psutil.Process().memory_info().vms
        for kind, most in {
            resource.RLIMIT_AS: in_use + limits.memory_mb * MEGABYTE,
            resource.RLIMIT_FSIZE: limits.file_mb * MEGABYTE,
            resource.RLIMIT_NOFILE: 256,
            resource.RLIMIT_CORE: 0,
        }.items():
            resource.setrlimit(kind, (most, most))
        own = [(scratch, self._handled & ~NEVER), (Path("/proc/self"), READ)]
        null = (Path(os.devnull), AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
        prctl.set_no_new_privs()
        self._restrict_files([*self._rules, *own, null])
        _restrict_system_calls()

    def _restrict_files(self, rules: list[Rule]) -> None:
        ruleset = landlock_sys.create_ruleset(landlock_sys.RulesetAttr(handled_access_fs=self._handled))
        for path, access in rules:
            try:
                handle = os.open(path, os.O_PATH)
            except OSError:
                continue  # gone, or closed to this user anyway
            landlock_sys.add_rule(
                ruleset, landlock_sys.PathBeneathAttr(allowed_access=access, parent_fd=handle)
            )
            os.close(handle)
        landlock_sys.restrict_self(ruleset, None)
        os.close(ruleset)


def _all_but(path: Path, hidden: list[Path]) -> Iterator[Rule]:
    """Landlock can only allow, so a folder with something private in it is allowed entry by entry."""
    if path in hidden or not os.access(path, os.R_OK):
        return
    if not any(path in secret.parents for secret in hidden):
        yield path, READ if path.is_dir() else AccessFs.READ_FILE
        return
    yield path, AccessFs.READ_DIR
    for entry in path.iterdir():
        if not entry.is_symlink():
            yield from _all_but(entry, hidden)


def _restrict_system_calls() -> None:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in SYSTEM_CALLS.split():
        allow(name)
    for command in FCNTL_COMMANDS:
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for request in IOCTL_REQUESTS:
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, request))
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be read, so make libc use clone
    allow("sendto", seccomp.Arg(4, seccomp.EQ, 0))  # to no address but the pipe's other end
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    for name in ("kill", "tgkill"):
        allow(name, seccomp.Arg(0, seccomp.EQ, os.getpid()))
    rules.load()
