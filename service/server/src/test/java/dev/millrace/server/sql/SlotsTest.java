package dev.millrace.server.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SlotsTest {
    @Test
    void anOrganizationGetsHalfOfTheSlots() throws IOException {
        Slots slots = new Slots(2, Duration.ZERO);
        slots.take("a");
        assertThatThrownBy(() -> slots.take("a")).hasMessageContaining("2 at once, and 1 for one organization");
        slots.take("b");
        assertThatThrownBy(() -> slots.take("c")).isInstanceOf(SqlException.class);
        slots.release("a");
        slots.take("c");
    }
}
