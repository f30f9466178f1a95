package de.workbook.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import de.workbook.home.Home;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import jdk.jshell.JShell;
import jdk.jshell.SnippetEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Ctrl-C at the prompt is {@link JShell#stop}. Public, since snippets signal through it. */
public class EngineTest {
    public static final Semaphore STARTED = new Semaphore(0);

    private final JShell jshell =
            JShell.builder().executionEngine(new EngineProvider(), Map.of()).build();

    @BeforeEach
    void importFlinkAndTheSignal() {
        jshell.addToClasspath(Home.joined(Home.classPath()));
        jshell.eval("import org.apache.flink.streaming.api.environment.*;");
        jshell.eval("import static de.workbook.notebook.EngineTest.STARTED;");
    }

    @AfterEach
    void close() {
        jshell.close();
    }

    @Test
    void stoppingEndsALoopAndKeepsTheVariables() throws Exception {
        eval("boolean left = false;");
        stopOnceStarted("try { STARTED.release(); while (true) {} } finally { left = true; }", 1);
        assertThat(eval("left").value()).isEqualTo("true");
    }

    @Test
    void stoppingCancelsAJobThatSpinsAndKeepsTheCluster() throws Exception {
        eval("var env = StreamExecutionEnvironment.getExecutionEnvironment();");
        eval("env.fromData(1).filter(n -> { STARTED.release(); while (true) {} }).print();");
        eval("org.apache.flink.core.execution.JobClient job;");
        stopOnceStarted("{ job = env.executeAsync(); STARTED.release(); job.getJobExecutionResult().get(); }", 2);
        assertThat(eval("job.getJobStatus().get()").value()).isEqualTo("CANCELED");
        assertThat(eval("env.fromData(1).map(n -> n + 1).executeAndCollect(9)").value())
                .isEqualTo("[2]");
    }

    private void stopOnceStarted(String endless, int signals) throws Exception {
        var evaluated = CompletableFuture.runAsync(() -> eval(endless), task -> new Thread(task).start());
        assertThat(STARTED.tryAcquire(signals, 2, TimeUnit.MINUTES)).isTrue();
        jshell.stop();
        evaluated.get(2, TimeUnit.MINUTES);
    }

    private SnippetEvent eval(String snippet) {
        return jshell.eval(snippet).get(0);
    }
}
