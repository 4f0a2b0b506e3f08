/**
 * The HTTP protocols of other systems' shippers. Each only decodes a request and words the reply, so the intake and the
 * sources of flow files share them.
 */
package dev.millrace.connectors.shippers;
