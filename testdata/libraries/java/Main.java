// Reads the name of a small program and runs it. "list" prints the names.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.logging.*;

public class Main {
    static final PrintStream out = System.out;
    static final Path data = Path.of("data.txt");

    static class Programs {
        static void copying() throws Exception {
            Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rw-r-----"));
            Files.setLastModifiedTime(data, FileTime.fromMillis(1500000000000L));
            Files.copy(data, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES);
            Path moved = Files.move(Path.of("copy"), Path.of("notes/old.txt"), StandardCopyOption.REPLACE_EXISTING);
            out.println(Files.readAllLines(moved) + " " + Files.getLastModifiedTime(moved));
            out.println(Files.walk(Path.of("notes")).count() + " " + new File("data.txt").setExecutable(true));
            out.println(Files.getFileStore(data).getUsableSpace() > 0);
        }

        static void temporaryFiles() throws Exception {
            File file = File.createTempFile("library", null);
            file.deleteOnExit();
            Path folder = Files.createTempDirectory("library");
            out.println(file.canWrite() + " " + Files.isDirectory(folder.toRealPath()));
            Files.delete(folder);
        }

        static void channels() throws Exception {
            try (FileChannel channel = new RandomAccessFile("data.txt", "rw").getChannel()) {
                out.println(channel.lock().isValid());
                channel.map(FileChannel.MapMode.READ_WRITE, 0, 4).put((byte) '#');
            }
            Pipe pipe = Pipe.open();
            pipe.sink().write(ByteBuffer.wrap(Files.readAllBytes(data)));
            Selector selector = Selector.open();
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            out.println(selector.select() + Files.readString(data));
        }

        static void logsAndZips() throws Exception {
            FileHandler handler = new FileHandler("log.xml");
            handler.publish(new LogRecord(Level.INFO, "logged"));
            handler.close();
            try (var zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", "true"))) {
                out.println(Files.readString(Files.copy(Path.of("log.xml"), zip.getPath("log"))).contains("logged"));
            }
        }

        static void watching() throws Exception {
            WatchService watcher = FileSystems.getDefault().newWatchService();
            Path.of("notes").register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(Path.of("notes/new"));
            out.println(watcher.take().pollEvents().get(0).context());
        }

        static void processes() throws Exception {
            Process child = new ProcessBuilder("cat", "old.txt").directory(new File("notes")).start();
            out.println(new String(child.getInputStream().readAllBytes()) + child.waitFor());
        }
    }

    public static void main(String[] arguments) throws Exception {
        String wanted = new Scanner(System.in).next();
        for (var program : Programs.class.getDeclaredMethods()) {
            if (wanted.equals("list")) out.println(program.getName());
            if (wanted.equals(program.getName())) program.invoke(null);
        }
    }
}
