package dev.millrace.server.identity.keys;

import dev.millrace.server.platform.database.StoredJson;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Every API key, in memory, so that the intake needs no database for a request and outlasts its outages. */
public final class ApiKeys {
    private final KeyStore store;
    private volatile Map<String, AccessKey> byHash = Map.of();

    public ApiKeys(KeyStore store) {
        this.store = store;
    }

    /** Refreshes take turns, because a slower, older one could bring back a revoked key. */
    public synchronized void refresh() {
        byHash = store.all(KeyKind.API).stream().collect(Collectors.toMap(AccessKey::sha256, key -> key));
    }

    /** An unknown key may be newer than the last refresh. Shippers drop what is refused, so the database decides. */
    public Optional<AccessKey> find(String key) {
        return findInMemory(key).or(() -> store.find(KeyKind.API, key));
    }

    /** Never waits, and so misses a key that another node has made within the last second. */
    public Optional<AccessKey> findInMemory(String key) {
        return Optional.ofNullable(byHash.get(StoredJson.sha256(key)));
    }
}
