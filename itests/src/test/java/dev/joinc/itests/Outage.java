package dev.joinc.itests;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.SocketFactory;

/**
 * Ends one connection when all together have received so many bytes. On PostgreSQL those are the bytes of the sockets.
 * A database in this process has none, so there each row and each statement counts as one.
 */
public final class Outage {
    private static final Map<String, Outage> BY_NAME = new ConcurrentHashMap<>();

    private final String name = UUID.randomUUID().toString();
    private final AtomicLong received = new AtomicLong();
    private volatile long cutAt = -1;
    private volatile Runnable atCut = () -> {};

    public Outage() {
        BY_NAME.put(name, this);
    }

    /** The URL with which a process of its own is killed at a byte. */
    static String killing(String url, long at) {
        return url + "&socketFactory=" + Sockets.class.getName() + "&socketFactoryArg=" + at;
    }

    /** Plans the next cut, and something that is done just before it. */
    public void after(long bytes, Runnable action) {
        atCut = action;
        cutAt = received.get() + bytes;
    }

    /** Waits for a cut that has begun. */
    public synchronized void cancel() {
        cutAt = -1;
    }

    public long received() {
        return received.get();
    }

    public Connection connect(String url) throws SQLException {
        if (url.startsWith("jdbc:postgresql:")) {
            return DriverManager.getConnection(
                    url + "&socketFactory=" + Sockets.class.getName() + "&socketFactoryArg=" + name);
        }
        Connection real = DriverManager.getConnection(url);
        return (Connection) counting(Connection.class, real, real, new AtomicBoolean());
    }

    /** How many of some bytes still arrive, or all if there is no cut among them. */
    private synchronized int pass(int bytes) {
        long left = cutAt - received.getAndAdd(bytes);
        if (cutAt < 0 || left >= bytes) {
            return bytes;
        }
        cutAt = -1;
        atCut.run();
        return (int) left;
    }

    private Object counting(Class<?> type, Object real, Connection connection, AtomicBoolean cut) {
        return Proxy.newProxyInstance(
                Outage.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().matches("next|executeQuery") && pass(1) == 0) {
                        cut.set(true);
                        connection.close();
                    }
                    if (cut.get() && !method.getName().equals("close")) {
                        throw new SQLException("The line is dead", "08006");
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().matches("prepareStatement|executeQuery")
                                ? counting(method.getReturnType(), result, connection, cut)
                                : result;
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    /** PostgreSQL's driver makes one for each connection, from the name of an outage or the byte of a kill. */
    public static final class Sockets extends SocketFactory {
        private final Outage outage;

        public Sockets(String argument) {
            outage = argument.matches("[0-9]+") ? Killer.at(Long.parseLong(argument)) : BY_NAME.get(argument);
        }

        @Override
        public Socket createSocket() {
            return new Socket() {
                private boolean cut;

                @Override
                public InputStream getInputStream() throws IOException {
                    return new FilterInputStream(super.getInputStream()) {
                        @Override
                        public int read(byte[] bytes, int start, int length) throws IOException {
                            int sent = cut ? 0 : in.read(bytes, start, length);
                            int arrived = sent <= 0 ? sent : outage.pass(sent);
                            cut |= arrived < sent;
                            if (arrived == 0) {
                                close();
                                throw new IOException("The line is dead");
                            }
                            return arrived;
                        }
                    };
                }
            };
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }
    }

    /** Halting runs no hook and closes no file, as a kill does. */
    private static final class Killer {
        static final int STATUS = 137;
        private static Outage only;

        static synchronized Outage at(long bytes) {
            if (only == null) {
                only = new Outage();
                only.after(bytes, () -> Runtime.getRuntime().halt(STATUS));
            }
            return only;
        }
    }
}
