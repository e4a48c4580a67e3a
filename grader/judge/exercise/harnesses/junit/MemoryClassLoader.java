package grader;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Holds the classes of a folder in memory, and deletes their files, so that no hand-in can read the tests. */
final class MemoryClassLoader extends ClassLoader {
    private final Map<String, byte[]> classes = new TreeMap<>();

    MemoryClassLoader() {
        super(MemoryClassLoader.class.getClassLoader());
    }

    void takeClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                takeClasses(file, prefix.concat(file.getName()).concat("."));
            } else if (file.getName().endsWith(".class")) {
                classes.put(prefix.concat(file.getName().replace(".class", "")), Files.readAllBytes(file.toPath()));
                Files.delete(file.toPath());
            }
        }
    }

    Set<String> names() {
        return classes.keySet();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) throw new ClassNotFoundException(name);
        return defineClass(name, code, 0, code.length);
    }
}
