package dev.millrace.logs.store;

import java.io.IOException;

/** A file that holds logs is gone or changed, so there can be no whole answer. The message is for the user. */
public final class DamagedFileException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String name;

    private DamagedFileException(String name, String fault) {
        super("The Flex file " + name + " is " + fault
                + ". Leave its index or its time out, until the operator has restored it or given it up");
        this.name = name;
    }

    public String name() {
        return name;
    }

    public static DamagedFileException missing(String name) {
        return new DamagedFileException(name, "missing");
    }

    public static DamagedFileException changed(String name) {
        return new DamagedFileException(name, "damaged");
    }
}
