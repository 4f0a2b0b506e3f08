package dev.millrace.server.rules.masking;

import dev.millrace.rules.masking.Masker;
import dev.millrace.rules.masking.MaskingRules;
import dev.millrace.runtime.Each;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.Setting;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Jdbi;
import org.springframework.security.crypto.keygen.KeyGenerators;

/** Makes maskers from an organization's rules and its secret hash key, which never leaves the service. */
public final class Maskers {
    public static final Setting<MaskingRules> SETTING =
            new Setting<>("masking", MaskingRules::read).writtenWith(Permission.LOGS_WRITE_MASKING);

    private static final int KEY_BYTES = 32;

    private final Jdbi database;
    private final Map<String, byte[]> hashKeys = new ConcurrentHashMap<>();

    public Maskers(Jdbi database) {
        this.database = database;
    }

    /** A masker for one thread. */
    public Masker of(String organization, ActiveRules rules) {
        return rules.get(SETTING).masker(() -> hashKeys.computeIfAbsent(organization, this::readOrCreateKey));
    }

    /** Whether the caller must be kept from the organization's logs as they were received. */
    public static boolean hidesOriginalsFrom(Caller caller, ActiveRules rules) {
        return !rules.get(SETTING).isEmpty() && !caller.isUnconfined(Permission.LOGS_READ_UNMASKED);
    }

    /** Reads the keys ahead of need, so that logs keep flowing if the database goes away. */
    public void prepare(RuleBook rules) {
        Each.run(rules.all().entrySet(), Map.Entry::getKey, each -> of(each.getKey(), each.getValue()));
    }

    private byte[] readOrCreateKey(String organization) {
        byte[] fresh = KeyGenerators.secureRandom(KEY_BYTES).generateKey();
        return HexFormat.of().parseHex(database.withHandle(handle -> {
            handle.execute(
                    "UPDATE organizations SET masking_key = ? WHERE id = ? AND masking_key IS NULL",
                    HexFormat.of().formatHex(fresh),
                    organization);
            return handle.select("SELECT masking_key FROM organizations WHERE id = ?", organization)
                    .mapTo(String.class)
                    .one();
        }));
    }
}
