package dev.millrace.server.schedules;

import java.util.function.Consumer;
import java.io.IOException;
import dev.millrace.server.flows.graph.QuerySource;
import dev.millrace.grok.value.Tree;
import dev.millrace.server.schedules.time.Window;
/** Gives the rows of a query over a window. They are a whole result only if it returns. */
@FunctionalInterface
interface Queries {
    void read(String organization, QuerySource query, Window window, Consumer<Tree> rows) throws IOException;
}
