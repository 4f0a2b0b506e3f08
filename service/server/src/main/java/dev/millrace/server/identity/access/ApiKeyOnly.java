package dev.millrace.server.identity.access;

import dev.millrace.connectors.shippers.ShipperKeys;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A shipper's route: an API key is enough, in any of the places that {@link ShipperKeys} knows. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ApiKeyOnly {
    /** The status of a request that has no key at all. */
    int withoutKey() default 403;
}
