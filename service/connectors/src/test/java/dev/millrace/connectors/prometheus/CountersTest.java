package dev.millrace.connectors.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.millrace.runtime.flowfile.TestFlows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CountersTest {
    private static final long STALE = 0x7ff0000000000002L;

    private final Counters counters = new Counters();

    @Test
    void aPointWithoutAValueMarksItsSeriesStale() throws IOException {
        values("'kind':'HISTOGRAM','count':3,'sum':4,'explicitBounds':[1],'bucketCountsList':[1,2]", 1000);

        assertThat(values("'kind':'HISTOGRAM','flags':1", 2000)).containsExactly(STALE, STALE, STALE, STALE);
        assertThat(values("'kind':'GAUGE','flags':1,'unit':'s'", 2000)).containsExactly(STALE);
    }

    /** The bits of each series' one sample. */
    private List<Long> values(String members, long time) throws IOException {
        Point point = Point.read(TestFlows.event("{'name':'m'," + members + "}").attributes(), time, true);
        List<Long> values = new ArrayList<>();
        for (ByteString series : field(counters.samples(point), 1).getLengthDelimitedList()) {
            values.addAll(
                    field(field(series, 2).getLengthDelimitedList().get(0), 1).getFixed64List());
        }
        return values;
    }

    private static UnknownFieldSet.Field field(ByteString message, int number) throws IOException {
        return UnknownFieldSet.parseFrom(message).getField(number);
    }
}
