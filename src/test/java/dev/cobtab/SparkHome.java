package dev.cobtab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A stock Spark under target, and its spark-submit. */
public record SparkHome(String version, String scala) {
    public static final SparkHome THREE = new SparkHome("3.5.10", "2.12");
    public static final SparkHome FOUR = new SparkHome("4.0.1", "2.13");

    public static Path artifact(String suffix) {
        return Arrays.stream(new File("target").listFiles())
                .filter(file -> file.getName().matches("cobtab-[\\d.]+" + Pattern.quote(suffix)))
                .findFirst()
                .orElseThrow()
                .toPath()
                .toAbsolutePath();
    }

    /** The command up to the application's jar. */
    public List<String> submit(String master) throws IOException, InterruptedException {
        Path home = Path.of("target", "spark-" + version).toAbsolutePath();
        if (!Files.exists(home.resolve("RELEASE"))) {
            Process maven = new ProcessBuilder(
                            "mvn",
                            "-q",
                            "-B",
                            "-f",
                            "src/test/spark/pom.xml",
                            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                            "-Dspark.version=" + version,
                            "-Dscala.version=" + scala,
                            "-DoutputDirectory=" + home.resolve("jars"))
                    .redirectErrorStream(true)
                    .start();
            String log = new String(maven.getInputStream().readAllBytes(), UTF_8);
            if (maven.waitFor() != 0) {
                throw new IOException(log);
            }
            Files.writeString(home.resolve("RELEASE"), version);
        }
        List<String> command = new ArrayList<>(List.of(
                "env",
                "SPARK_HOME=" + home,
                "SPARK_SCALA_VERSION=" + scala,
                "SPARK_LOCAL_IP=127.0.0.1",
                System.getProperty("java.home") + "/bin/java",
                "-Xmx1g"));
        Stream.of(
                        "java.lang",
                        "java.lang.invoke",
                        "java.net",
                        "java.nio",
                        "java.util",
                        "sun.nio.ch",
                        "sun.util.calendar")
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.log.level=WARN"));
        return command;
    }
}
