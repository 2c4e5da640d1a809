package dev.joinc.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Passes connections on from a loopback port to a server, and counts the bytes that the server sends. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong received = new AtomicLong();
    private final AtomicLong untilCut = new AtomicLong(Long.MAX_VALUE);
    private final double bytesPerSecond;
    private final String url;
    private final URI server;

    Relay(String url) throws IOException {
        this(url, Double.POSITIVE_INFINITY);
    }

    /** A relay on which each connection is slow, as it is over a long distance. */
    Relay(String url, double bytesPerSecond) throws IOException {
        this.bytesPerSecond = bytesPerSecond;
        this.url = url;
        this.server = URI.create(url.substring("jdbc:".length()));
        threads.execute(this::accept);
    }

    /** The JDBC URL that leads through the relay. */
    String url() {
        return url.replace(server.getRawAuthority(), "127.0.0.1:" + listener.getLocalPort());
    }

    /** Drops the connection on which the server sends the last of so many further bytes. */
    void cutAfter(long bytes) {
        untilCut.set(bytes);
    }

    /** The bytes from the server since the last call. */
    long takeCount() {
        return received.getAndSet(0);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                var upstream = new Socket(server.getHost(), server.getPort() < 0 ? 5432 : server.getPort());
                threads.execute(() -> pass(client, upstream, false));
                threads.execute(() -> pass(upstream, client, true));
            }
        } catch (IOException closed) {
            // Closing the listener ends the relay.
        }
    }

    private void pass(Socket from, Socket to, boolean counts) {
        long due = System.nanoTime();
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int length = from.getInputStream().read(buffer);
                    length >= 0;
                    length = from.getInputStream().read(buffer)) {
                if (counts && isCut(length)) {
                    return;
                }
                // A connection that was idle has saved up no more than a millisecond.
                due = Math.max(due, System.nanoTime() - 1_000_000) + (long) (length * 1e9 / bytesPerSecond);
                LockSupport.parkNanos(due - System.nanoTime());
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException closed) {
            // The other direction has closed both sockets.
        }
    }

    private boolean isCut(int length) {
        received.addAndGet(length);
        long before = untilCut.getAndAdd(-length);
        return before > 0 && before <= length;
    }
}
