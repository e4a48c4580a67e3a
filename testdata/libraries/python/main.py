# Reads the name of a small program and runs it. "list" prints the names.
import os
import sys
import time


def handed_in_files():
    with open("data.txt", "a") as file:
        file.write("more\n")
    with open("notes/new.txt", "w") as file:
        file.write("new")
    os.rename("notes/old.txt", "notes/older.txt")
    print(open("data.txt").read(), sorted(os.listdir("notes")), os.path.islink("data.txt"))
    os.remove("data.txt")


def beside_the_source():
    from pathlib import Path
    folder = Path(__file__).resolve().parent
    (folder / "out.txt").write_text("beside")
    print(open("out.txt").read(), folder == Path.cwd(), sorted(path.name for path in folder.rglob("*.txt")))


def sqlite():
    import sqlite3
    for journal in ("delete", "wal"):
        first, second = (sqlite3.connect(journal + ".db", timeout=0) for _ in range(2))
        first.execute("pragma journal_mode=" + journal)
        first.execute("create table t(x)")
        first.execute("insert into t values(3)")
        try:
            second.execute("insert into t values(4)")
        except sqlite3.OperationalError as error:
            print(error)
        first.commit()
        print(second.execute("select x from t").fetchall())


def shelves():
    import shelve
    with shelve.open("shelf") as shelf:
        shelf["a"] = [1, 2]
    with shelve.open("shelf") as shelf:
        print(shelf["a"])


def copying():
    import shutil
    os.chmod("data.txt", 0o640)
    os.utime("data.txt", (1500000000, 1500000000))
    shutil.copy2("data.txt", "copy.txt")
    shutil.copytree("notes", "tree/notes")
    shutil.move("copy.txt", "tree")
    status = os.stat("tree/copy.txt")
    print(oct(status.st_mode), status.st_mtime, shutil.disk_usage(".").free > 0, bool(shutil.which("sh")))
    shutil.rmtree("tree")
    print(os.path.exists("tree"))


def archives():
    import shutil
    os.symlink("old.txt", "notes/link")
    for kind in ("zip", "gztar"):
        shutil.unpack_archive(shutil.make_archive("all", kind, "notes"), kind)
        print(sorted(os.listdir(kind)), open(kind + "/link").read())


def temporary_files():
    import tempfile
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile(dir=folder) as named:
        print(oct(os.stat(folder).st_mode), os.path.exists(named.name))
    for folder in (None, "/tmp", "/dev/shm"):
        with tempfile.TemporaryFile(dir=folder) as unnamed, tempfile.NamedTemporaryFile(dir=folder) as named:
            print(unnamed.write(b"abc"), os.path.getsize(os.path.realpath(named.name)))


def large_file():
    with open("large", "wb") as file:
        file.write(bytes(20 << 20))
    print(os.path.getsize("large"))


def permissions():
    os.umask(0o027)
    os.makedirs("a/b/c")
    print(oct(os.stat("a/b").st_mode), os.access("a", os.W_OK))
    os.chmod("a", 0)
    time.sleep(0.05)
    print(oct(os.stat("a").st_mode))
    os.chmod("a", 0o700)


def links():
    os.symlink("notes", "short")
    os.link("data.txt", "notes/hard")
    os.symlink("loop", "loop")
    print(os.readlink("short"), os.path.samefile("short/../short/hard", "data.txt"), os.stat("data.txt").st_nlink)
    folder = os.open("notes", os.O_RDONLY)
    os.rename("hard", "harder", src_dir_fd=folder, dst_dir_fd=folder)
    os.chdir("short")
    print(sorted(os.listdir()), os.path.basename(os.getcwd()))


def errors():
    os.symlink("loop", "loop")
    for attempt in (lambda: open("missing"), lambda: open("notes"), lambda: open("data.txt/x"),
                    lambda: open("data.txt", "x"), lambda: open("loop"), lambda: os.rmdir("notes"),
                    lambda: os.mkdir("notes/"), lambda: os.mkdir("."), lambda: os.rmdir("."), lambda: os.stat(""),
                    lambda: os.unlink("notes"), lambda: os.stat("data.txt/"), lambda: open("x" * 300, "w"),
                    lambda: os.readlink("data.txt"), lambda: os.fstat(99), lambda: os.mkdir("no/such")):
        try:
            attempt()
        except OSError as error:
            print(os.strerror(error.errno))


def process_pool():
    import multiprocessing
    for method in ("fork", "spawn", "forkserver"):
        with multiprocessing.get_context(method).Pool(2) as pool:
            print(pool.map(abs, [-1, -2]))


def manager():
    import multiprocessing
    with multiprocessing.Manager() as shared:
        numbers = shared.list()
        worker = multiprocessing.Process(target=numbers.append, args=(7,))
        worker.start()
        worker.join()
        print(list(numbers))


def shared_memory():
    import mmap
    import multiprocessing.shared_memory
    block = multiprocessing.shared_memory.SharedMemory(create=True, size=4096)
    value, region = multiprocessing.Value("i", 1), mmap.mmap(-1, 1 << 20)
    if os.fork() == 0:
        block.buf[0], value.value, region[0] = 5, 6, 7
        os._exit(0)
    os.wait()
    print(block.buf[0], value.value, region[0], os.write(os.memfd_create("own"), b"abc"))
    block.close()
    block.unlink()


def many_threads():
    import threading
    barrier = threading.Barrier(300)
    threads = [threading.Thread(target=barrier.wait) for _ in range(300)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(len([open("data.txt") for _ in range(600)]))


def subprocesses():
    import signal
    import subprocess
    print(subprocess.check_output("echo 'echo made' > s; chmod +x s; ./s | tr a-z A-Z; cp -a notes n; ls n; "
                                  "touch t; mv t u; timeout 9 cat < u > /dev/stdout", shell=True))
    child = subprocess.Popen(["sleep", "60"], start_new_session=True)
    os.kill(child.pid, signal.SIGSTOP)
    print(os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1]))
    os.kill(child.pid, signal.SIGCONT)
    os.killpg(child.pid, signal.SIGTERM)
    print(child.wait())


def asynchronous():
    import asyncio

    async def greet(reader, writer):
        writer.write(b"hello\n")
        writer.close()

    async def talk():
        async with await asyncio.start_unix_server(greet, "socket"):
            reader, writer = await asyncio.open_unix_connection("socket")
            print(await reader.readline())
        child = await asyncio.create_subprocess_exec("echo", "child", stdout=asyncio.subprocess.PIPE)
        print(await child.communicate())

    asyncio.run(talk())


def own_limits():
    import resource
    resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 26, -1))
    os.nice(1)
    os.sched_setaffinity(0, os.sched_getaffinity(0))
    print(resource.getrlimit(resource.RLIMIT_STACK))


def logs_and_modules():
    import importlib
    import logging.handlers
    logging.basicConfig(handlers=[logging.handlers.RotatingFileHandler("log", maxBytes=20, backupCount=2)])
    for number in range(3):
        logging.error(number)
    with open("made.py", "w") as file:
        file.write("value = 4\n")
    importlib.invalidate_caches()
    print(open("log.2").read(), importlib.import_module("made").value)


PROGRAMS = {name: value for name, value in globals().items() if callable(value) and name[0] != "_"}

if __name__ == "__main__":
    wanted = sys.stdin.readline().strip()
    print(*PROGRAMS) if wanted == "list" else PROGRAMS[wanted]()
