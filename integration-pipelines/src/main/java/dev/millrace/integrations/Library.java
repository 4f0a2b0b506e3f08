package dev.millrace.integrations;

import dev.millrace.rules.query.Words;
import dev.millrace.spelling.Spelling;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The integration pipelines: every {@code NAME.yaml} of a folder. Opening it parses none of them. */
public final class Library {
    static final String ENDING = ".yaml";

    private static final String FOLDER = "dev/millrace/integrations/pipelines";
    private static final int MOST_SUGGESTIONS = 5;
    private static final int SHORTEST_FRAGMENT = 3;

    public static final Library EMPTY = new Library();

    private static @Nullable Library bundled;

    private final Map<String, Integration> byName = new HashMap<>();
    private volatile @Nullable Map<String, Integration> bySource;

    private Library() {}

    public Library(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String fileName = file.getFileName().toString();
                if (fileName.endsWith(ENDING) && !fileName.endsWith(".test" + ENDING)) {
                    String name = fileName.substring(0, fileName.length() - ENDING.length());
                    byName.put(name, new Integration(name, Files.readAllBytes(file)));
                }
            }
        }
    }

    /** The library of this release. */
    public static synchronized Library bundled() {
        if (bundled == null) {
            try {
                Path classes = Path.of(Library.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI());
                if (Files.isDirectory(classes)) {
                    bundled = new Library(classes.resolve(FOLDER));
                } else {
                    try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                        bundled = new Library(jar.getPath(FOLDER));
                    }
                }
            } catch (IOException | URISyntaxException e) {
                throw new IllegalStateException("The integration pipelines cannot be read", e);
            }
        }
        return bundled;
    }

    /** In the order of their names. */
    public List<Integration> all() {
        return byName.values().stream()
                .sorted(Comparator.comparing(Integration::name))
                .toList();
    }

    public Optional<Integration> withId(String id) {
        return byName.values().stream().filter(one -> one.id().equals(id)).findFirst();
    }

    /** The pipeline for a source in any letter case. Quick enough to ask for each log. */
    public @Nullable Integration forSource(@Nullable String source) {
        if (source == null) {
            return null;
        }
        String folded = Words.fold(source);
        Integration named = byName.get(folded);
        return named == null ? bySource().get(folded) : named;
    }

    public Set<String> sources() {
        return new TreeSet<>(bySource().keySet());
    }

    /** The sources that someone may have meant: the nearest in spelling, then those that share a part with it. */
    public List<String> nearest(String unknownSource) {
        String typed = Words.fold(unknownSource);
        Set<String> others = sources();
        List<String> nearest = new ArrayList<>();
        Spelling.nearest(typed, others).ifPresent(nearest::add);
        nearest.forEach(others::remove);
        others.stream()
                .filter(source -> isPart(typed, source) || isPart(source, typed))
                .forEach(nearest::add);
        return nearest.stream().limit(MOST_SUGGESTIONS).toList();
    }

    private static boolean isPart(String part, String whole) {
        return whole.startsWith(part) || (part.length() >= SHORTEST_FRAGMENT && whole.contains(part));
    }

    private Map<String, Integration> bySource() {
        Map<String, Integration> known = bySource;
        if (known == null) {
            known = new HashMap<>();
            for (Integration integration : byName.values()) {
                for (String source : integration.description().sources()) {
                    known.put(source, integration);
                }
            }
            bySource = known;
        }
        return known;
    }
}
