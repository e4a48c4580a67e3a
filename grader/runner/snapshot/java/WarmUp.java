// The JVM would take this class for a program's class of the same name, so it is in a package of its own.
package grader.snapshot;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.util.Scanner;
import java.util.function.IntSupplier;

/**
 * Starts the slow parts of the class library before a snapshot is taken. A file in .grader/ asks for each part, and
 * grader asks only for the parts that the program uses, because every run is charged for them.
 */
public final class WarmUp {
    public static void run() {
        PrintStream out = new PrintStream(new ByteArrayOutputStream(), true);
        if (isWanted("scanner")) {
            Scanner in = new Scanner(new ByteArrayInputStream("1 2 word\nline\n".getBytes()));
            out.println(in.nextInt() + in.nextLong());
            if (in.hasNext()) out.println(in.next());
            while (in.hasNextLine()) out.println(in.nextLine());
        }
        if (isWanted("format")) out.printf("%d %s %.2f%n", 1, "word", 0.5);
        int number = out.checkError() ? 0 : 1;
        if (isWanted("concatenation")) out.println(number + " " + String.valueOf(number));
        if (isWanted("lambda")) {
            IntSupplier supplier = () -> number;
            out.println(supplier.getAsInt());
        }
    }

    private static boolean isWanted(String part) {
        return new File(".grader", part).exists();
    }
}
