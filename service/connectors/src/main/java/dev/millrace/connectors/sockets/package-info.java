/** The protocols that need a port of their own: syslog, plain lines and Beats, over TCP, TLS and UDP, on Netty. */
package dev.millrace.connectors.sockets;
