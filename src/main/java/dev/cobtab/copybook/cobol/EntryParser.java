package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Literal;
import dev.cobtab.copybook.Name;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads data description entries. It checks only their grammar; later passes give them meaning. */
final class EntryParser {
    private static final Set<String> CLAUSES = Set.of(
            "PIC",
            "PICTURE",
            "USAGE",
            "REDEFINES",
            "OCCURS",
            "VALUE",
            "VALUES",
            "SIGN",
            "LEADING",
            "TRAILING",
            "SYNC",
            "SYNCHRONIZED",
            "JUST",
            "JUSTIFIED",
            "BLANK",
            "INDEXED",
            "ASCENDING",
            "DESCENDING",
            "DEPENDING",
            "EXTERNAL",
            "GLOBAL",
            "VOLATILE",
            "BASED",
            "GROUP-USAGE",
            "RENAMES",
            "TYPEDEF",
            "BYTE-LENGTH",
            "IS");
    private static final Set<String> DESCRIPTIONS = Set.of("PIC", "PICTURE", "USAGE", "TYPE", "TYPEDEF", "CONSTANT");

    private final List<Token> tokens;
    private final TokenCursor in;
    private final Dialect.Edition edition;

    private EntryParser(List<Token> tokens, Dialect.Edition edition) {
        this.tokens = tokens;
        this.edition = edition;
        in = new TokenCursor(tokens);
    }

    static List<Entry> parse(List<Token> tokens) {
        return parse(tokens, Dialect.Edition.CURRENT);
    }

    static List<Entry> parse(List<Token> tokens, Dialect.Edition edition) {
        EntryParser parser = new EntryParser(tokens, edition);
        List<Entry> entries = new ArrayList<>();
        while (!parser.in.atEnd()) {
            if (!parser.in.take(Token.Kind.PERIOD)) {
                entries.add(parser.entry());
                Limit.ITEMS.check(entries.size(), entries.get(entries.size() - 1).place);
            }
        }
        return entries;
    }

    private Entry entry() {
        int start = in.position();
        int level = levelOf(in.peek());
        if (level < 1 || (level > 49 && level != 66 && level != 77 && level != 78 && level != 88)) {
            throw in.expected("a level number (01 to 49, 66, 77, 78 or 88)");
        }
        Token levelToken = in.next();
        Entry entry = new Entry(level, isName(in.peek()) ? in.peek().place() : levelToken.place());
        if (isName(in.peek()) && !startsUnnamedEntry() && !isOnlyDescription(level)) {
            entry.name = in.next().text();
        }
        while (!in.atEnd() && !in.take(Token.Kind.PERIOD)) {
            clause(entry);
        }
        if (level == 88 && entry.values.isEmpty()) {
            throw entry.fault("the condition " + entry.name + " has no VALUE")
                    .help("add the values for which it holds")
                    .inputFault();
        }
        entry.tokens = tokens.subList(start, Math.min(tokens.size(), in.position()));
        return entry;
    }

    private static boolean isName(Token token) {
        return token.kind() == Token.Kind.WORD
                && token.text().chars().anyMatch(Character::isLetter)
                && token.text().chars().allMatch(c -> Character.isLetterOrDigit(c) || "-_:()#@$".indexOf(c) >= 0);
    }

    private static boolean startsClause(Token token) {
        return token.kind() == Token.Kind.WORD && (CLAUSES.contains(token.text()) || Usage.of(token.text()) != null);
    }

    /** A reserved word after the level is a name, unless it reads as the start of a clause. */
    private boolean startsUnnamedEntry() {
        String word = in.peek().text();
        Token after = in.peek(1);
        return switch (word) {
            case "PIC", "PICTURE", "REDEFINES", "OCCURS" -> after.kind() == Token.Kind.WORD && !startsClause(after);
            case "VALUE", "VALUES" -> after.is("IS") || (after.kind() != Token.Kind.PERIOD && !startsClause(after));
            case "USAGE" -> after.is("IS") || Usage.of(after.text()) != null || namesType(after);
            case "TYPE" -> after.is("TO") || namesType(after);
            case "SIGN" -> after.is("IS") || after.is("LEADING") || after.is("TRAILING");
            case "COMP", "BINARY" ->
                !in.peek(2).text().startsWith("X") && !in.peek(2).text().startsWith("A");
            default -> Usage.of(word) != null && (word.startsWith("COMP") || word.equals("PACKED-DECIMAL"));
        };
    }

    private boolean namesType(Token word) {
        return isName(word)
                && !startsClause(word)
                && !word.is("CONSTANT")
                && !word.is("SYNCHRONISED")
                && !word.is("TYPE")
                && (in.peek(2).kind() == Token.Kind.PERIOD || startsClause(in.peek(2)));
    }

    /** Whether a word such as POINTER is all that describes its item. With a picture or items under it, it is a name. */
    private boolean isOnlyDescription(int level) {
        Usage usage = Usage.of(in.peek().text());
        if (usage == null || !usage.standsAlone() || level == 66 || level >= 78 || edition.isFormer()) {
            return false;
        }
        int ahead = 1;
        for (; !endsEntry(in.peek(ahead)); ahead++) {
            String word = in.peek(ahead).text();
            if (DESCRIPTIONS.contains(word) || Usage.of(word) != null) {
                return false;
            }
        }
        while (in.peek(++ahead).is("88")) {
            while (!endsEntry(in.peek(ahead))) {
                ahead++;
            }
        }
        int next = levelOf(in.peek(ahead));
        return next <= level || next > 49;
    }

    private static boolean endsEntry(Token token) {
        return token.kind() == Token.Kind.PERIOD || token.kind() == Token.Kind.END;
    }

    private static int levelOf(Token token) {
        return token.isInteger() && token.text().length() <= 2 ? Integer.parseInt(token.text()) : 0;
    }

    private void clause(Entry entry) {
        in.take("IS");
        Token keyword = in.peek();
        if (in.take("USAGE", "GROUP-USAGE")
                || (keyword.kind() == Token.Kind.WORD && Usage.of(keyword.text()) != null)) {
            usage(entry);
        } else if (in.take("PIC", "PICTURE")) {
            once(entry.picture, keyword);
            entry.picture = picture();
        } else if (in.take("REDEFINES")) {
            once(entry.redefines, keyword);
            entry.redefines = name();
        } else if (in.take("OCCURS")) {
            once(entry.occursMax, keyword);
            occurs(entry);
        } else if (in.take("DEPENDING")) {
            in.take("ON");
            entry.dependingOn = qualifiedName();
        } else if (in.take("CONSTANT") || (entry.level == 78 && in.take("VALUE"))) {
            constant(entry);
        } else if (in.take("VALUE", "VALUES")) {
            values(entry);
        } else if (in.take("SIGN") || keyword.is("LEADING") || keyword.is("TRAILING")) {
            sign(entry);
        } else if (in.take("SYNC", "SYNCHRONIZED", "SYNCHRONISED")) {
            in.take("LEFT", "RIGHT");
            entry.sync = true;
        } else if (in.take("BLANK")) {
            in.take("WHEN");
            require("ZERO", "ZEROS", "ZEROES");
            entry.blankWhenZero = true;
        } else if (in.take("BYTE-LENGTH")) {
            in.take("IS");
            entry.byteLength = count();
        } else if (in.take("TYPEDEF")) {
            in.take("STRONG");
            entry.typedef = true;
        } else if (in.take("TYPE")) {
            in.take("TO");
            entry.typeName = name();
        } else if (!clauseWithoutStorage()) {
            throw keyword.isInteger() && in.position() > 0 && isName(in.peek(1))
                    ? Diagnostic.of("the entry for " + entry.name + " has no period")
                            .at(tokens.get(in.position() - 1).place())
                            .help("end the entry with a period")
                            .inputFault()
                    : in.expected("a clause such as PIC, or the period that ends the entry");
        }
    }

    private boolean clauseWithoutStorage() {
        if (in.take("JUST", "JUSTIFIED")) {
            in.take("RIGHT");
        } else if (in.take("ASCENDING", "DESCENDING", "INDEXED")) {
            in.take("KEY", "BY");
            in.take("IS");
            do {
                qualifiedName();
            } while (isName(in.peek()) && !startsClause(in.peek()));
        } else if (in.take("RENAMES")) {
            do {
                qualifiedName();
            } while (in.take("THRU", "THROUGH"));
        } else if (in.take("DATE")) {
            require("FORMAT");
            in.take("IS");
            name();
        } else if (in.take("WHEN", "FALSE")) {
            in.take("SET");
            in.take("TO");
            in.take("FALSE");
            in.take("IS");
            literal();
        } else if (in.take("EXTERNAL")) {
            if (in.take("AS")) {
                literal();
            }
        } else {
            return in.take("GLOBAL", "VOLATILE", "BASED");
        }
        return true;
    }

    private static void once(@Nullable Object earlier, Token keyword) {
        if (earlier != null) {
            throw keyword.fault("this entry already has such a clause")
                    .help("remove one, or end the entry before it with a period")
                    .inputFault();
        }
    }

    private void require(String... words) {
        if (!in.take(words)) {
            throw in.expected(words[0]);
        }
    }

    private Token picture() {
        in.take("IS");
        if (in.peek().kind() != Token.Kind.WORD) {
            throw in.expected("a picture");
        }
        Token first = in.next();
        StringBuilder text = new StringBuilder(first.text());
        // People type X (10) and X( 10 ), and compilers let them.
        while (in.peek().kind() == Token.Kind.WORD
                && (in.peek().text().startsWith("(")
                        || in.peek().text().startsWith(")")
                        || text.charAt(text.length() - 1) == '(')) {
            text.append(in.next().text());
        }
        return new Token(Token.Kind.WORD, text.toString(), false, first.place());
    }

    private void usage(Entry entry) {
        in.take("IS");
        Token word = in.peek();
        once(entry.usage, word);
        if (in.take("SQL")) {
            require("TYPE");
            in.take("IS");
            if (!in.next().text().endsWith("-LOCATOR")) {
                throw word.fault("only SQL TYPE IS ...-LOCATOR has a fixed layout")
                        .help("replace it with the COBOL that the Db2 precompiler makes of it")
                        .inputFault();
            }
            entry.usage = Usage.INDEX;
            return;
        }
        entry.usage = word.kind() == Token.Kind.WORD ? Usage.of(word.text()) : null;
        if (entry.usage == null) {
            entry.typeName = name();
            return;
        }
        entry.usageWord = in.next().text();
        if (in.take("REFERENCE") && isName(in.peek()) && !startsClause(in.peek())) {
            in.next();
        }
        in.take("SIGNED", "NATIVE");
        entry.unsigned = in.take("UNSIGNED");
        if (entry.usage == Usage.PACKED
                && (in.take("WITH", "WITHOUT") || in.peek().is("NO"))) {
            in.take("NO");
            require("SIGN");
            entry.usage = Usage.PACKED_SIGNLESS;
        }
    }

    private void sign(Entry entry) {
        in.take("IS");
        boolean leading = in.peek().is("LEADING");
        require("LEADING", "TRAILING");
        if (in.take("SEPARATE")) {
            in.take("CHARACTER");
            entry.sign = leading ? Storage.Sign.LEADING_SEPARATE : Storage.Sign.TRAILING_SEPARATE;
        } else {
            entry.sign = leading ? Storage.Sign.LEADING : Storage.Sign.TRAILING;
        }
    }

    private void occurs(Entry entry) {
        entry.occursMax = count();
        if (in.take("TO")) {
            entry.occursMin = entry.occursMax;
            entry.occursMax = count();
        }
        in.take("TIMES");
    }

    private Token count() {
        return in.peek().isInteger() ? in.next() : name();
    }

    private Token name() {
        if (!isName(in.peek())) {
            throw in.expected("a name");
        }
        return in.next();
    }

    private Name qualifiedName() {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(Schema.fold(name().text()));
        } while (in.take("OF", "IN"));
        return new Name(List.copyOf(parts));
    }

    private void constant(Entry entry) {
        in.take("IS");
        in.take("GLOBAL");
        in.take("AS");
        List<Token> words = new ArrayList<>();
        while (in.peek().kind() == Token.Kind.WORD || in.peek().kind() == Token.Kind.LITERAL) {
            words.add(in.next());
        }
        if (words.isEmpty() || words.stream().anyMatch(word -> word.is("PIC") || word.is("VALUE"))) {
            throw entry.fault("the constant " + entry.name + " needs one value and a period")
                    .help("write it like: 78 MAX-ROWS VALUE 12.")
                    .inputFault();
        }
        entry.expression = words;
    }

    private void values(Entry entry) {
        in.take("IS", "ARE");
        List<Condition.Range> ranges = new ArrayList<>();
        do {
            Literal from = literal();
            ranges.add(new Condition.Range(from, in.take("THRU", "THROUGH") ? literal() : null));
        } while (entry.level == 88
                && !in.atEnd()
                && in.peek().kind() != Token.Kind.PERIOD
                && !startsClause(in.peek())
                && !in.peek().is("WHEN")
                && !in.peek().is("FALSE"));
        entry.values = ranges;
    }

    private Literal literal() {
        return Literals.read(in, edition);
    }
}
