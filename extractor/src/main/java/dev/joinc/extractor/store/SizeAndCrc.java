package dev.joinc.extractor.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** The size and CRC-32C of a file as it was written, by which an edit or damage shows. */
public record SizeAndCrc(long bytes, long crc32c) {
    public boolean fits(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.size(file) == bytes && equals(of(file));
    }

    public static SizeAndCrc of(Path file) throws IOException {
        var checksum = new CRC32C();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
            return new SizeAndCrc(channel.position(), checksum.getValue());
        }
    }
}
