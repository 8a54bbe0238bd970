package dev.cobtab.cli;

import java.io.PrintStream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** The progress bar. It is a class of its own so that a run without one never loads the library. */
final class Progress {
    private final ProgressBar bar;

    Progress(PrintStream err) {
        bar = new ProgressBarBuilder()
                .setTaskName("reading")
                .setInitialMax(-1)
                .setUnit(" MB", 1_000_000)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new ConsoleProgressBarConsumer(err, 78))
                .clearDisplayOnFinish()
                .build();
    }

    void show(long bytes, long total) {
        bar.maxHint(total).stepTo(bytes);
    }

    void close() {
        bar.close();
    }
}
