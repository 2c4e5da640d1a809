package dev.joinc.benchmarks;

/** The least that a Java program can do. */
final class Bare {
    private Bare() {}

    public static void main(String[] arguments) {
        System.out.println("started");
    }
}
