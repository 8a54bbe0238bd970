package dev.cobtab.format.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cobtab.Samples;
import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.job.Cobtab;
import dev.cobtab.job.Listener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Loads into real databases. */
class DatabaseTest extends ScenarioBase {
    private static final Map<String, Server> SERVERS = new HashMap<>();

    @AfterAll
    static void stopServers() {
        SERVERS.values().forEach(Server::close);
    }

    private static Server server(String kind) throws IOException {
        if (!SERVERS.containsKey(kind)) {
            SERVERS.put(kind, kind.equals("postgresql") ? Server.postgres() : Server.mariaDb());
        }
        return SERVERS.get(kind);
    }

    /** The URL of an empty database. */
    private String empty(String kind) throws IOException {
        if (kind.equals("sqlite") || kind.equals("duckdb")) {
            return "jdbc:" + kind + ":" + s.path("file.db");
        }
        String url = server(kind).url;
        Server.query(
                url + "&allowMultiQueries=true",
                kind.equals("postgresql")
                        ? "DROP SCHEMA public CASCADE; CREATE SCHEMA public"
                        : "DROP DATABASE t; CREATE DATABASE t");
        return url;
    }

    private Scenario.Result load(String url, String options) {
        return s.run("convert -c ~/book.cpy ~/data.bin -o " + url + " " + options);
    }

    private static List<String> tables(String url) {
        return Server.query(
                url,
                "SELECT lower(table_name) FROM information_schema.tables WHERE table_schema IN ('t', 'public') ORDER BY 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "duckdb", "mariadb"})
    void loadsAppendsAndReplacesWithoutLosingADigit(String kind) throws IOException {
        String url = empty(kind);
        s.book(Samples.EVERY_TYPE).data(Samples.EVERY_TYPE_DATA);
        String said =
                load(url, Samples.EVERY_TYPE_OPTIONS + "--report ~/report").exits(0).err;
        assertThat(said + s.text("report/manifest.json")).doesNotContain(Server.PASSWORD);
        assertThat(Server.query(url, "SELECT T, S, W FROM R ORDER BY GK_R"))
                .containsExactly("é,\"1|-12.50|-99999999999999999999999999999.01", "null|null|null");
        s.file("password", Server.PASSWORD + "\n")
                .run("verify ~/report --password-file ~/password")
                .exits(0);
        assertThatThrownBy(() -> Server.query(
                        url + (kind.equals("sqlite") ? "?foreign_keys=on" : ""),
                        "INSERT INTO G (GK_R, GCID_G) VALUES (9, 1)"))
                .hasMessageMatching("(?is).*foreign key.*");

        load(url, Samples.EVERY_TYPE_OPTIONS).exits(8, "--append", "--overwrite");
        load(url, Samples.EVERY_TYPE_OPTIONS + "--append --first-key 2").exits(8, "already hold keys up to 2");
        load(url, Samples.EVERY_TYPE_OPTIONS + "--append --report ~/second").exits(0);
        assertThat(Server.query(url, "SELECT DISTINCT GK_R FROM G ORDER BY 1")).containsExactly("1", "2", "3", "4");
        s.run("verify " + url + " --report ~/second").exits(0);
        s.run("verify " + url + " --report ~/report").exits(0);

        load(url, Samples.EVERY_TYPE_OPTIONS + "--overwrite --check count(R)=9").exits(8, "check failed");
        assertThat(Server.query(url, "SELECT count(*) FROM G")).containsExactly("8");
        load(url, Samples.EVERY_TYPE_OPTIONS + "--overwrite").exits(0);
        assertThat(Server.query(url, "SELECT count(*) FROM G")).containsExactly("4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "duckdb", "mariadb"})
    void anAppendNeverRoundsAndIsAllOrNothing(String kind) throws IOException {
        String url = empty(kind);
        Server.query(
                url,
                "CREATE TABLE " + (kind.equals("postgresql") ? "r" : "R") + " (GK_R BIGINT, A "
                        + (kind.equals("sqlite") ? "INTEGER" : "DECIMAL(5,0)") + " CHECK (A < 5))");
        s.book("01 R. 05 A PIC V9.").data("'129'");
        load(url, "--append").exits(8, "would not keep A exactly");
        s.book("01 R. 05 A PIC 9.");
        load(url, "--append").exits(12, "nothing was loaded");
        assertThat(Server.query(url, "SELECT count(*) FROM R")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb"})
    void aServerThatStopsInTheMiddleIsLeftAsItWas(String kind) throws IOException {
        String url = empty(kind);
        s.book("01 R. 05 A PIC X(60). 05 T PIC 9(9) OCCURS 2.");
        s.run("generate -c ~/book.cpy -n 3 -o ~/data.bin").exits(0);
        load(url, "").exits(0);
        s.run("generate -c ~/book.cpy -n 40000 -o ~/data.bin --overwrite").exits(0);
        Server server = server(kind);
        Listener stopper = new Listener() {
            @Override
            public void progress(long bytes, long total) {
                if (bytes > total / 2) {
                    server.stop();
                }
            }
        };
        Cobtab load = Cobtab.copybook(s.path("book.cpy"))
                .data(s.path("data.bin"))
                .option("overwrite", "true")
                .listener(stopper);
        assertThatThrownBy(() -> load.load(url))
                .isInstanceOfSatisfying(
                        CobtabException.class,
                        fault -> assertThat(fault.blame().exitCode()).isEqualTo(12))
                .hasMessageNotContaining(Server.PASSWORD);
        server.start();
        assertThat(tables(url)).containsExactly("r", "t");
        assertThat(Server.query(url, "SELECT count(*) FROM T")).containsExactly("6");
    }

    @Test
    void aPasswordIsNeverShownAndNamesStayNames() throws IOException {
        String url = empty("postgresql");
        s.file(
                "in.csv",
                "\"a\"\"; DROP TABLE x; --\"," + "long".repeat(20) + "1," + "long".repeat(20) + "2\n\\.,2,3\n");
        assertThat(s.run("transform ~/in.csv --debug -o " + url.replace(Server.PASSWORD, "wrong-one"))
                        .exits(12, "password=***")
                        .err)
                .doesNotContain("wrong-one");
        s.run("transform ~/in.csv --schema Stage -o " + url).exits(0);
        assertThat(Server.query(url, "SELECT * FROM stage.in")).containsExactly("\\.|2|3");
        s.run("transform ~/in.csv -o jdbc:db2://127.0.0.1/x").exits(2, "--driver");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "duckdb", "mariadb"})
    void cardDemoReachesEachDatabaseWithItsTotals(String kind) throws IOException {
        String arguments = Samples.cardDemo();
        String url = empty(kind);
        s.run(arguments + " --report ~/report -o " + url).exits(0);
        Samples.assertTotals(s.path("report/manifest.json"), url, table -> table);
    }

    @Test
    void cardDemosSchemaAndCsvFilesLoadWithTheForeignKeysOn() throws IOException, SQLException {
        s.run(Samples.cardDemo() + " -o ~/out").exits(0);
        String url = empty("postgresql");
        Server.query(url, s.text("out/schema.sql"));
        try (Connection connection = DriverManager.getConnection(url)) {
            for (String table : Pattern.compile("CREATE TABLE \"(\\w+)\"")
                    .matcher(s.text("out/schema.sql"))
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn(
                                "COPY " + table + " FROM STDIN (FORMAT csv, HEADER)",
                                new ByteArrayInputStream(s.read("out/" + table.toUpperCase(Locale.ROOT) + ".csv")));
            }
        }
        assertThat(Server.query(url, "SELECT count(*) FROM pg_constraint WHERE contype = 'f'"))
                .containsExactly("7");
        Samples.assertTotals(s.path("out/manifest.json"), url, table -> table);
    }

    @Test
    void aFieldNamedLikeAKeyDoesNotMoveAppendedKeys() {
        s.book("01 R. 05 GK-TOTAL PIC 9(6).").data("'900000900000'");
        String load = "convert -c ~/book.cpy ~/data.bin -o jdbc:sqlite:~/named.db --report ~/";
        s.run(load + "first").exits(0);
        s.run(load + "second --append").exits(0);
        assertThat(s.text("second/manifest.json")).contains("\"firstKey\": 3,");
        s.run("verify ~/second").exits(0);
    }

    /** The first lies halfway between two doubles, where a server that is given its digits may choose the other. */
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "duckdb", "mariadb"})
    void everyDatabaseGetsTheSameDoubleForAHexFloat(String kind) throws IOException {
        String url = empty(kind);
        s.book("01 R. 05 F COMP-2.").data("40E666666666666C 40E6666666666664 4E20000000000001 4118000000000000");
        load(url, "--recfm F --keep-bytes exact --report ~/report").exits(0);
        assertThat(s.run("verify " + url + " --report ~/report").exits(0).out).contains("3 COMP-2 values rounded");
        assertThat(s.run("encode " + url + " --report ~/report -o -").exits(0).bytes)
                .isEqualTo(s.read("data.bin"));
    }
}
