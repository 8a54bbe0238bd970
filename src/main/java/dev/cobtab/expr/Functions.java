package dev.cobtab.expr;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The built-in functions, by category. */
public final class Functions {
    private static final Map<String, List<BuiltIn>> CATEGORIES = new LinkedHashMap<>();
    private static final Map<String, BuiltIn> BY_NAME = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The functions that DataStage documents and this language lacks. */
    public static final List<String> ABSENT = List.of("""
            Ascii Base64ToString ChecksumCRC32 Conversion ConvertDatum ConvertTimeZone CRC32 DecryptString
            DFloatToStringNoExp Ebcdic EEEReplace EEReplace ElementAt EncryptString FieldStore Fmt FmtDP Fold FoldDP
            GetSavedInputRecord Iconv IndexOfSubstring IsBase64 IsDfloatInbandNull IsInt16InbandNull
            IsInt32InbandNull IsInt64InbandNull IsSfloatInbandNull IsStringInbandNull IsVarNum LenDP
            MantissaFromDFloat MatchField MD5 NextSKChain NextSurrogateKey NextValidDate NumToVar Oconv
            OffsetOfSubstring PrevSKChain PrintMessage PrintWarning Remove RmUnprint SaveInputRecord
            SendCustomInstanceReport SendCustomReport SetCustomMetadataInfo SetCustomSummaryInfo SetUserStatus SizeOf
            Srandom StatusCode StringToMD5 StrToDecimalOrNull StrToTimestampOrInvalid StrToVar SubstituteString
            TimeDate UrlDecode UrlEncode VarCmp VarToBool VarToNum VarToNumOrNull VarToStr VarToStrFixed""".split("\\s+"));

    static {
        CATEGORIES.put("Date and time", DateFunctions.all());
        CATEGORIES.put("Logical", LogicalFunctions.all());
        CATEGORIES.put("Mathematical", MathFunctions.all());
        CATEGORIES.put("Null handling", NullFunctions.all());
        CATEGORIES.put("Number", NumberFunctions.all());
        CATEGORIES.put("Raw", RawFunctions.all());
        CATEGORIES.put("String", StringFunctions.all());
        CATEGORIES.put("Type conversion", ConversionFunctions.all());
        CATEGORIES.put("Utility", UtilityFunctions.all());
        CATEGORIES.put("Other names", SynonymFunctions.all());
        CATEGORIES.values().forEach(functions -> functions.forEach(function -> BY_NAME.put(function.name(), function)));
    }

    private Functions() {}

    public static Map<String, List<BuiltIn>> byCategory() {
        return Collections.unmodifiableMap(CATEGORIES);
    }

    static @Nullable BuiltIn find(String name) {
        return BY_NAME.get(name);
    }

    static Node bind(Syntax.Call call, Binder binder) {
        BuiltIn function = find(call.name());
        if (function == null && ABSENT.stream().anyMatch(call.name()::equalsIgnoreCase)) {
            throw Diagnostic.of("DataStage's " + call.name() + " is not supported")
                    .at(call.place())
                    .help("`cobtab functions` lists those that are, and a job's routines can define others")
                    .inputFault();
        }
        if (function == null) {
            List<String> known = new ArrayList<>(BY_NAME.keySet());
            binder.environment().routines().forEach(routine -> known.add(routine.name()));
            throw Diagnostic.of("there is no function " + call.name())
                    .at(call.place())
                    .help(Words.suggest(call.name(), known))
                    .inputFault();
        }
        if (!function.takes(call.arguments().size())) {
            throw Diagnostic.of(function.name() + " does not take "
                            + Words.count(call.arguments().size(), "argument"))
                    .at(call.place())
                    .help("call it as " + function.signature())
                    .inputFault();
        }
        return function.binding().bind(call, binder);
    }
}
