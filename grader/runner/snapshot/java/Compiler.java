import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Stands in for the command javac in a snapshot. It compiles its own source until the compiler's code is loaded and
 * has been translated, and pauses. Each restored process then runs javac once, with the arguments on standard input.
 */
public final class Compiler {
    private static final int ROUNDS = 6;

    public static void main(String[] unused) throws IOException {
        // A jar on the class path also starts the code that reads jars.
        String jar = System.getProperty("java.home") + "/lib/jrt-fs.jar";
        for (int round = 0; round < ROUNDS; round++) {
            List<String> options = List.of("-proc:none", "-encoding", "UTF-8", "-cp", jar, "-d", "classes", "Compiler.java");
            if (compile(options.toArray(new String[0])) != 0) throw new IOException("javac fails in round " + round);
        }
        System.gc();
        new File(".grader/pause").exists();

        String[] words = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0");
        Predicate<String> isForJavac = word -> !word.startsWith("-J");
        System.exit(compile(Arrays.stream(words).skip(1).filter(isForJavac).toArray(String[]::new)));
    }

    private static int compile(String[] arguments) {
        return com.sun.tools.javac.Main.compile(arguments);
    }
}
