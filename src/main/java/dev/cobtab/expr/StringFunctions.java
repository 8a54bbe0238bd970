package dev.cobtab.expr;

import static dev.cobtab.expr.BuiltIn.function;

import dev.cobtab.expr.node.Arguments;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The string functions. Positions count characters, from 1. */
final class StringFunctions {
    private static final String THREE = "'chocolate drops, chocolate ice cream, chocolate bars'";

    private StringFunctions() {}

    static List<BuiltIn> all() {
        return List.of(
                function(
                        "AlNum(text s) -> integer",
                        "1 if it is all letters and digits.",
                        "AlNum('12redroses')",
                        "1",
                        a -> all(a, Character::isLetterOrDigit)),
                function(
                        "Alpha(text s) -> integer",
                        "1 if it is all letters.",
                        "Alpha('12redroses')",
                        "0",
                        a -> all(a, Character::isLetter)),
                function(
                        "Num(text s) -> integer",
                        "1 if it spells a number.",
                        "Num('22')",
                        "1",
                        a -> NumberFunctions.numberOrNull(a.text(0)) != null),
                function(
                        "Change(text s, text old, text new, number count?, number first?) -> text",
                        "Replaces count occurrences (all), from the one numbered first.",
                        "Change('aaabbbcccbbb', 'bbb', 'ZZZ')",
                        "aaaZZZcccZZZ",
                        Texts::change),
                function(
                        "Ereplace(text s, text old, text new, number count?, number first?) -> text",
                        "The same, but an empty old puts new in front.",
                        "Ereplace('ABC', '', 'ZZZ')",
                        "ZZZABC",
                        a -> a.text(1).isEmpty() ? a.text(2) + a.text(0) : Texts.change(a)),
                function(
                        "FindReplace(text s, text old, text new) -> text",
                        "Replaces every occurrence.",
                        "FindReplace('a-b-c', '-', '+')",
                        "a+b+c",
                        Texts::change),
                function(
                        "Convert(text from, text to, text s) -> text",
                        "Swaps each character of from for its partner in to, or drops it.",
                        "Convert('TI', 'XY', 'NOW IS THE TIME')",
                        "NOW YS XHE XYME",
                        a -> Texts.convert(a.text(0), a.text(1), a.text(2))),
                function(
                        "Compare(text a, text b, text justify?) -> integer",
                        "-1, 0 or 1; with 'R', runs of digits compare as numbers.",
                        "Compare('AB99', 'AB100', 'R')",
                        "-1",
                        a -> a.text(2, "L").equalsIgnoreCase("R")
                                ? order(Texts.padDigits(a.text(0)), Texts.padDigits(a.text(1)))
                                : order(a.text(0), a.text(1))),
                function(
                        "CompareNoCase(text a, text b) -> integer",
                        "The same, ignoring case.",
                        "CompareNoCase('Chocolate Cake', 'chocolate cake')",
                        "0",
                        a -> Integer.signum(a.text(0).compareToIgnoreCase(a.text(1)))),
                function(
                        "CompareNum(text a, text b, number n) -> integer",
                        "Compares the first n characters.",
                        "CompareNum('Chocolate', 'Choccy Treat', 4)",
                        "0",
                        a -> order(first(a, 0, 2), first(a, 1, 2))),
                function(
                        "CompareNumNoCase(text a, text b, number n) -> integer",
                        "The same, ignoring case.",
                        "CompareNumNoCase('chocolate', 'Choccy Treat', 4)",
                        "0",
                        a -> Integer.signum(first(a, 0, 2).compareToIgnoreCase(first(a, 1, 2)))),
                function(
                        "StrCmp(text a, text b) -> integer",
                        "-1, 0 or 1.",
                        "StrCmp('world', 'hello')",
                        "1",
                        a -> order(a.text(0), a.text(1))),
                function(
                        "Contains(text s, text part) -> integer",
                        "1 if it holds part.",
                        "Contains('caterpillar', 'cat')",
                        "1",
                        a -> a.span(1).isEmpty()
                                || a.span(0).find(a.span(1), a.span(0).from()) >= 0),
                function(
                        "StartsWith(text s, text part) -> integer",
                        "1 if it starts with part.",
                        "StartsWith('racecar', 'race')",
                        "1",
                        a -> a.span(0).hasAt(a.span(0).from(), a.span(1))),
                function(
                        "EndsWith(text s, text part) -> integer",
                        "1 if it ends with part.",
                        "EndsWith('frog', 'toad')",
                        "0",
                        a -> a.span(0).hasAt(a.span(0).to() - a.span(1).length(), a.span(1))),
                function(
                        "Count(text s, text part, number apart?) -> integer",
                        "The occurrences of part, which may overlap unless apart is 1.",
                        "Count('TTTT', 'TT')",
                        "3",
                        a -> Texts.count(a.span(0), a.span(1), a.count(2, 0) == 0)),
                function(
                        "Dcount(text s, text delimiter) -> integer",
                        "The number of delimited fields.",
                        "Dcount(" + THREE + ", ',')",
                        "3",
                        a -> a.span(0).isEmpty() ? 0 : Texts.count(a.span(0), a.span(1), false) + 1),
                function(
                        "Field(text s, text delimiter, number n, number count?) -> text",
                        "The nth delimited field, or count of them.",
                        "Field('a,b,c,d', ',', 2, 2)",
                        "b,c",
                        a -> Substrings.fields(a.span(0), a.span(1), a.count(2), a.count(3, 1))),
                function(
                        "Index(text s, text part, number n?) -> integer",
                        "Where the nth occurrence starts, or 0.",
                        "Index(" + THREE + ", 'chocolate', 2)",
                        "18",
                        a -> Texts.index(a.span(0), a.span(1), a.count(2, 1))),
                function(
                        "Left(text s, number n) -> text",
                        "The first n characters.",
                        "Left('chocolate drops', 9)",
                        "chocolate",
                        a -> Substrings.slice(a.span(0), 1, a.count(1))),
                function(
                        "Right(text s, number n) -> text",
                        "The last n characters.",
                        "Right('chocolate dippers', 7)",
                        "dippers",
                        a -> Substrings.last(a.span(0), a.count(1))),
                function(
                        "Len(text s) -> integer",
                        "The number of characters.",
                        "Len('chocolate')",
                        "9",
                        a -> a.span(0).characters()),
                function(
                        "Substrings(text s, number start, number length) -> text",
                        "A part, with start counted from 0.",
                        "Substrings('racecar', 4, 3)",
                        "car",
                        a -> Substrings.slice(a.span(0), a.count(1) + 1, a.count(2))),
                function(
                        "Substrings1(text s, number start, number length) -> text",
                        "The same as s[start,length].",
                        "Substrings1('racecar', 5, 7)",
                        "car",
                        a -> Substrings.slice(a.span(0), a.count(1), a.count(2))),
                function(
                        "UpCase(text s) -> text",
                        "In upper case.",
                        "UpCase('CaMel cAsE')",
                        "CAMEL CASE",
                        LetterCase.UPPER::apply),
                function(
                        "DownCase(text s) -> text",
                        "In lower case.",
                        "DownCase('CaMel cAsE')",
                        "camel case",
                        LetterCase.LOWER::apply),
                function(
                        "DQuote(text s) -> text",
                        "In double quotes.",
                        "DQuote('a')",
                        "\"a\"",
                        a -> '"' + a.text(0) + '"'),
                function(
                        "SQuote(text s) -> text",
                        "In single quotes.",
                        "SQuote('a')",
                        "'a'",
                        a -> "'" + a.text(0) + "'"),
                function(
                        "PadString(text s, text pad, number n) -> text",
                        "With n pad characters added.",
                        "PadString('AB175', '0', 5)",
                        "AB17500000",
                        a -> a.text(0)
                                + Texts.repeat(Substrings.slice(a.span(1), 1, 1).toString(), a.count(2))),
                function(
                        "Space(number n) -> text",
                        "n spaces.",
                        "Len(Space(5))",
                        "5",
                        a -> Texts.repeat(" ", a.count(0))),
                function(
                        "Str(text s, number n) -> text",
                        "n copies.",
                        "Str('choc', 2)",
                        "chocchoc",
                        a -> Texts.repeat(a.text(0), a.count(1))),
                function(
                        "Reverse(text s) -> text",
                        "Back to front.",
                        "Reverse('Hello world')",
                        "dlrow olleH",
                        a -> new StringBuilder(a.text(0)).reverse().toString()),
                function(
                        "Soundex(text s) -> text",
                        "Its Soundex code.",
                        "Soundex('Griphin')",
                        "G615",
                        a -> Texts.soundex(a.text(0))),
                function(
                        "CompactWhiteSpace(text s) -> text",
                        "Each run of white space as one space.",
                        "CompactWhiteSpace('too   many  spaces')",
                        "too many spaces",
                        a -> a.compiled("\\s+", Pattern.class, Pattern::compile)
                                .matcher(a.text(0))
                                .replaceAll(" ")),
                function(
                        "StripWhiteSpace(text s) -> text",
                        "Without any white space.",
                        "StripWhiteSpace('too   many  spaces')",
                        "toomanyspaces",
                        a -> Trims.whiteSpace(a.text(0))),
                function(
                        "Trim(text s, text character?, text option?) -> text",
                        "Cuts both ends and shortens inner runs. Options: A all, L leading, T trailing, B both ends; F, E and D for white space.",
                        "Trim('..Remove..redundant..dots....', '.')",
                        "Remove.redundant.dots",
                        Trims::byOptions),
                function(
                        "TrimF(text s) -> text",
                        "Without leading spaces and tabs.",
                        "TrimF('  a b')",
                        "a b",
                        a -> Trims.blanks(a, 'L')),
                function(
                        "TrimB(text s) -> text",
                        "Without trailing spaces and tabs.",
                        "TrimB('a b  ') : '!'",
                        "a b!",
                        a -> Trims.blanks(a, 'T')),
                function(
                        "TrimLeadingTrailing(text s) -> text",
                        "Without either.",
                        "TrimLeadingTrailing(' a b ') : '!'",
                        "a b!",
                        a -> Trims.blanks(a, 'B')),
                function(
                        "RegexMatch(text s, text regex) -> integer",
                        "1 if all of it matches a Java regular expression.",
                        "RegexMatch('AB12', '[A-Z]+[0-9]+')",
                        "1",
                        a -> Texts.matching(a, Matcher::matches)),
                function(
                        "RegexSearch(text s, text regex) -> integer",
                        "Where the first match starts, from 0; or -1.",
                        "RegexSearch('TEST PATTERN', 'P.T+E')",
                        "5",
                        a -> Texts.matching(a, found -> found.find() ? found.start() : -1)),
                function(
                        "RegexReplace(text s, text regex, text new) -> text",
                        "Replaces every match; $1 is its first group.",
                        "RegexReplace('a1b22', '[0-9]+', '#')",
                        "a#b#",
                        a -> Texts.matching(a, found -> found.replaceAll(a.text(2)))));
    }

    private static boolean all(Arguments a, IntPredicate test) {
        return !a.text(0).isEmpty() && a.text(0).codePoints().allMatch(test);
    }

    private static String first(Arguments a, int text, int count) {
        return Substrings.slice(a.span(text), 1, a.count(count)).toString();
    }

    private static int order(String a, String b) {
        return Integer.signum(a.compareTo(b));
    }
}
