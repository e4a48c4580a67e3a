package grader;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.commons.PreconditionViolationException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.opentest4j.AssertionFailedError;

/** Writes the fields of the report as the tests start and finish. */
final class Reporter implements TestExecutionListener, AutoCloseable {
    private final Map<String, String> proofs;
    private final MemoryClassLoader classes;
    private final OutputStream report = new FileOutputStream(".grader/report", true);
    private final PrintStream printed;
    private final Duration spared;

    Reporter(Map<String, String> proofs, MemoryClassLoader classes, PrintStream printed, Duration spared)
            throws IOException {
        this.proofs = proofs;
        this.classes = classes;
        this.printed = printed;
        this.spared = spared;
    }

    @Override
    public void close() throws IOException {
        report.close();
    }

    void write(String key, String value) {
        String text = value.substring(0, Math.min(value.length(), 4000)).replace("\0", "\\0");
        try {
            report.write(String.join("", key, "=", text, "\0").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (!test.isTest()) return;
        write("start", test.getUniqueId());
        write("at", cpuMicroseconds());
        if (proofs.isEmpty()) describe(test);
        printed.print(String.join("", "\u001e", test.getUniqueId(), "\u001e"));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        write(test.isTest() ? "start" : "scope", test.getUniqueId());
        describe(test);
        write("outcome", "skipped");
        write("end", "0");
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        boolean hasPassed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
        if (!test.isTest() && hasPassed) return;
        if (test.isTest()) printed.print("\u001e\u001e");
        if (!test.isTest()) write("scope", test.getUniqueId());
        if (hasPassed) {
            write("outcome", "passed");
            write("proof", proofs.getOrDefault(test.getUniqueId(), ""));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            write("outcome", "skipped");
        } else {
            describe(result.getThrowable().orElseGet(AssertionError::new));
        }
        write("end", cpuMicroseconds());
    }

    /** ProcessHandle is not used, because it would remember the process from before a snapshot. */
    static Duration cpuTime() {
        try {
            String stat = new String(Files.readAllBytes(Path.of("/proc/self/stat")), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            // The fields utime and stime count hundredths of a second.
            return Duration.ofMillis(10 * (Long.parseLong(fields[11]) + Long.parseLong(fields[12])));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private String cpuMicroseconds() {
        return Long.toString(cpuTime().plus(spared).toNanos() / 1000);
    }

    private void describe(TestIdentifier test) {
        TestSource source = test.getSource().orElse(null);
        if (!(source instanceof MethodSource)) {
            write("name", test.getDisplayName());
            return;
        }
        MethodSource method = (MethodSource) source;
        String[] nesting = method.getClassName().replaceAll(".*\\.", "").split("\\$");
        // Each run of a parameterised test has a number in brackets at the end of this name.
        String number = test.getLegacyReportingName().replaceAll("\\(.*\\)|^[^\\[(]*", "");
        write("name", String.join(".", nesting) + "." + method.getMethodName() + number);
        write("file", nesting[0] + ".java");
        for (String name : nesting) write("find", "class " + name);
        write("find", method.getMethodName());
        try {
            describeGrading(method.getJavaMethod());
        } catch (PreconditionViolationException | ReflectiveOperationException error) {
            // A method that cannot be looked up, as one of a JUnit 4 runner with parameters, has no annotation to read.
        }
    }

    /** Gradescope's Java autograders give a test its points and visibility by the annotation GradedTest. */
    private void describeGrading(Method method) throws ReflectiveOperationException {
        for (Annotation annotation : method.getAnnotations()) {
            if (!annotation.annotationType().getSimpleName().equals("GradedTest")) continue;
            for (Method member : annotation.annotationType().getDeclaredMethods()) {
                String key = Map.of("max_score", "weight", "points", "weight", "visibility", "visibility").get(member.getName());
                member.setAccessible(true);
                if (key != null) write(key, member.invoke(annotation).toString().toLowerCase());
            }
        }
    }

    /** Recognises JUnit 4's timeout, JUnit 5's Timeout, and assertTimeout(), which has no exception of its own. */
    private static boolean isTimeout(Throwable error) {
        return error instanceof org.junit.runners.model.TestTimedOutException
            || error instanceof java.util.concurrent.TimeoutException
            || (error instanceof AssertionFailedError
                && String.valueOf(error.getMessage()).matches("(?s).*execution (timed out after|exceeded timeout).*"));
    }

    private void describe(Throwable error) {
        boolean isAssertion = error instanceof AssertionError;
        write("outcome", isTimeout(error) ? "timeout"
                         : isAssertion ? "failed" : error instanceof OutOfMemoryError ? "memory" : "error");
        String message = isAssertion && error.getMessage() != null ? error.getMessage() : error.toString();
        // AssertJ breaks its sentences into lines, and the first line must make sense by itself.
        if (message.startsWith("\n")) message = message.trim().replaceAll("\\s*\n\\s*", " ");
        write("message", message.replaceAll("^java\\.\\w+\\.", ""));
        Matcher values = Pattern.compile("expected: ?<(.*)> but was: ?<(.*)>", Pattern.DOTALL).matcher(message);
        if (error instanceof org.junit.ComparisonFailure) {
            write("expected", String.valueOf(((org.junit.ComparisonFailure) error).getExpected()));
            write("got", String.valueOf(((org.junit.ComparisonFailure) error).getActual()));
        } else if (error instanceof AssertionFailedError && ((AssertionFailedError) error).isExpectedDefined()
                   && ((AssertionFailedError) error).isActualDefined()) {
            write("expected", ((AssertionFailedError) error).getExpected().getStringRepresentation());
            write("got", ((AssertionFailedError) error).getActual().getStringRepresentation());
        } else if (isAssertion && values.find()) {
            write("expected", values.group(1));
            write("got", values.group(2));
        }
        int depth = 0;
        for (Throwable cause = error; cause != null && depth++ < 8; cause = cause.getCause()) {
            java.util.Arrays.stream(cause.getStackTrace())
                .filter(frame -> classes.names().contains(frame.getClassName()))
                .distinct()
                .limit(20)
                .forEach(frame -> write("frame", "at " + frame));
        }
    }
}
