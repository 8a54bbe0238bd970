package dev.cobtab.format.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.Quietly;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.format.ColumnMatch;
import dev.cobtab.format.TableTree;
import dev.cobtab.pipeline.SerialSource;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Conversions;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import dev.cobtab.table.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a table from JSON Lines, where it may be nested inside other tables. */
public final class JsonReader extends SerialSource {
    private static final int ROWS = 4096;

    private final String file;
    private final JsonParser json;
    private final List<TableTree> path;
    private final Schema table;

    private final Map<String, Integer> columns = new HashMap<>();
    private final Vector cell = ColumnType.TEXT.newVector();

    /** The key of the objects around the current one, as it is spelled. */
    private final @Nullable String[] key;

    private long number;

    /** @param root the tree that the file holds; a flat file is a tree of one table */
    public JsonReader(String file, InputStream in, TableTree root, Schema table) throws IOException {
        super(table);
        this.file = file;
        this.table = table;
        json = new JsonFactory().createParser(in);
        path = root.pathTo(table.name());

        key = new String[table.primaryKey().size()];
    }

    @Override
    protected boolean fill(Batch batch) {
        batch.reset(0);
        try {
            while (batch.rows() < ROWS && json.nextToken() != null) {
                readObject(0, batch);
            }
        } catch (JsonProcessingException malformed) {
            throw ColumnMatch.unfit(table, where(), "", "this is not valid JSON: " + malformed.getOriginalMessage());
        } catch (IOException e) {
            throw CobtabException.reading(file, e);
        }
        return batch.rows() > 0;
    }

    private String where() {
        return file + ", line " + Words.number(json.currentLocation().getLineNr());
    }

    private void readObject(int depth, Batch batch) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw ColumnMatch.unfit(table, where(), "", "expected an object");
        }
        TableTree own = path.get(depth);
        if (depth == path.size() - 1) {
            readRow(own, batch);
            return;
        }
        Arrays.fill(key, own.inherited(), key.length, null);
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String name = json.currentName();
            JsonToken value = json.nextToken();
            if (own.schema().primaryKey().contains(name)) {
                key[own.schema().primaryKey().indexOf(name)] = json.getText();
            } else if (!name.equals(own.memberOf(path.get(depth + 1))) || value == JsonToken.VALUE_NULL) {
                json.skipChildren();
            } else if (value != JsonToken.START_ARRAY) {
                readObject(depth + 1, batch);
            } else {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    readObject(depth + 1, batch);
                }
            }
        }
    }

    private void readRow(TableTree own, Batch batch) throws IOException {
        @Nullable String[] cells = Arrays.copyOf(Arrays.copyOf(key, own.inherited()), batch.width());
        int row = batch.addRow();
        batch.setOrigin(row, file, ++number, json.currentLocation().getLineNr());
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String name = json.currentName();
            JsonToken value = json.nextToken();
            if (value.isStructStart()
                    && own.children().stream()
                            .anyMatch(child -> own.memberOf(child).equals(name))) {
                json.skipChildren();
            } else if (value.isStructStart()) {
                throw ColumnMatch.unfit(table, where(), name, "expected one value");
            } else {
                cells[columns.computeIfAbsent(name, member -> table.require(member, new Place.Named(where())))] =
                        value == JsonToken.VALUE_NULL ? null : json.getText();
            }
        }
        for (int i = 0; i < cells.length; i++) {
            try {
                cell.reset(1);
                cell.set(0, cells[i]);
                Conversions.convert(cell, 0, batch.column(i), row, NumberStyle.PLAIN);
            } catch (BadValue bad) {
                throw ColumnMatch.unfit(table, where(), table.columns().get(i).name(), bad.reason());
            }
        }
    }

    @Override
    public void close() {
        Quietly.close(json);
    }
}
