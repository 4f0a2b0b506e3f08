package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.runtime.Each;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Live files that are missing or damaged. Each fails the queries that need it until it is restored or given up. */
public record DamagedFiles(Flex flex) {
    /** Reads each file again that a reader on this node has found so, and fails if one still is. */
    public void recheck() throws IOException {
        Each.run(flex.storage.damaged(), file -> file.group().organization(), file -> {
            if (live(file.group().organization(), file.name()).isPresent()) {
                flex.storage.fetch(List.of(file), ReadMemory.unlimited()).close();
            }
            flex.storage.forgetDamage(file);
        });
    }

    public Optional<FlexFile> live(String organization, String name) throws IOException {
        return flex.list.named(organization, name);
    }

    /** The first look may only find a bad copy in the cache, which it then drops. */
    public boolean isDamaged(FlexFile file) throws IOException {
        if (isWhole(file)) {
            return false;
        }
        return !isWhole(file);
    }

    /**
     * Takes a file off the list, so that its logs are lost for good and queries work again.
     *
     * @return false if it has been merged or has lost rows meanwhile
     */
    public boolean giveUp(FlexFile file) throws IOException {
        return flex.list.change(file.group().organization(), () -> {
            boolean unchanged = flex.list.isUnchanged(List.of(file));
            if (unchanged) {
                flex.list.retire(List.of(file));
            }
            return unchanged;
        });
    }

    private boolean isWhole(FlexFile file) throws IOException {
        try {
            flex.storage.fetch(List.of(file), ReadMemory.unlimited()).close();
            return true;
        } catch (DamagedFileException e) {
            return false;
        }
    }
}
