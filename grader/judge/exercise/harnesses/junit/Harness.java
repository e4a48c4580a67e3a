package grader;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.vintage.engine.VintageTestEngine;

/** Runs the requested tests on the JUnit Platform, and reports each result as suite_report.hpp describes. */
public final class Harness {
    public static void main(String[] arguments) throws IOException {
        if (new File(".grader/warm-up").exists()) warmUp();
        Duration spared = pauseForSnapshot();
        Map<String, String> proofs = readProofs();
        PrintStream printed = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setOut(printed);
        System.setErr(printed);
        MemoryClassLoader classes = new MemoryClassLoader();
        classes.takeClasses(new File(".grader/classes"), "");
        Thread.currentThread().setContextClassLoader(classes);
        Reporter reporter = new Reporter(proofs, classes, printed, spared);

        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (String id : proofs.keySet()) request.selectors(DiscoverySelectors.selectUniqueId(id));
        if (proofs.isEmpty()) {
            for (String name : classes.names()) {
                if (!name.matches(".*\\$\\d.*")) request.selectors(DiscoverySelectors.selectClass(name));
            }
        }
        execute(request, reporter);
        reporter.write("complete", "");
        // Neither a thread nor a shutdown hook of the student's may keep the run going.
        Runtime.getRuntime().halt(0);
    }

    private static void execute(LauncherDiscoveryRequestBuilder request, Reporter reporter) {
        // Nothing is configured or registered from the class path, to which a hand-in could add files.
        LauncherConfig config = LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine(), new VintageTestEngine())
            .build();
        LauncherFactory.create(config).execute(request.enableImplicitConfigurationParameters(false).build(), reporter);
    }

    /** Runs grader's own tests before a snapshot is taken, so that the framework's classes are loaded in it. */
    private static void warmUp() throws IOException {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        try (Reporter reporter = new Reporter(Map.of(), new MemoryClassLoader(), nowhere, Duration.ZERO)) {
            execute(LauncherDiscoveryRequestBuilder.request().selectors(
                DiscoverySelectors.selectClass(WarmUpTests.Vintage.class),
                DiscoverySelectors.selectUniqueId("[engine:junit-jupiter]/[class:grader.WarmUpTests]")), reporter);
        }
    }

    /** Returns the CPU time that the run is charged for a start that it was spared. */
    private static Duration pauseForSnapshot() {
        Duration before = Reporter.cpuTime();
        new File(".grader/pause").exists();
        Duration spared = before.minus(Reporter.cpuTime());
        return spared.isNegative() ? Duration.ZERO : spared;
    }

    private static Map<String, String> readProofs() throws IOException {
        Map<String, String> proofs = new LinkedHashMap<>();
        String test = "";
        for (String field : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0")) {
            if (field.startsWith("test=")) test = field.substring("test=".length());
            if (field.startsWith("proof=")) proofs.put(test, field.substring("proof=".length()));
        }
        // The JVM puts /dev/null in place of a standard stream that is closed.
        System.in.close();
        System.setIn(InputStream.nullInputStream());
        return proofs;
    }
}
