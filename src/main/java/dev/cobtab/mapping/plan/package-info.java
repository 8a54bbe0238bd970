/**
 * Works out, once, which tables and columns a layout becomes, and where each field lies.
 *
 * <p>This package, {@code mapping.decode} and {@code mapping.encode} share the terms below. The examples read this
 * copybook with {@code --when "CARD: KIND = 'C'" --when "BANK: otherwise"}.
 *
 * <pre>
 *                                                  offset when ITEM is full
 * 01 SALE.
 *    05 KIND PIC X.                                 0
 *    05 N PIC 9.                                    1
 *    05 ITEM PIC X(4) OCCURS 0 TO 3                 2
 *          DEPENDING ON N.
 *    05 FILLER PIC XX.                             14
 *    05 CARD.                                      16
 *       10 CARD-NO PIC X(6).
 *    05 BANK REDEFINES CARD.                       16
 *       10 ACCOUNT PIC 9(4).
 * </pre>
 *
 * <dl>
 *   <dt>region
 *   <dd>A part of the layout that gives rows: the record, an OCCURS or a variant. SALE gives one row for each record,
 *       ITEM gives N, and either CARD or BANK gives one.
 *   <dt>variant
 *   <dd>An item of a REDEFINES set that is a region of its own, usually because a rule chooses it: CARD and BANK.
 *   <dt>view
 *   <dd>An item of a set that has no rules, read on every row beside the set's other items. Without the rules, CARD
 *       and BANK are views, and CARD_NO and ACCOUNT are both columns of SALE.
 *   <dt>live
 *   <dd>The item of a set that a row's bytes really stand for: CARD where KIND is C. The encoder takes the variant
 *       that has rows or values as the live one. The planner has no row to look at, and calls live every item that
 *       may be, which is each one that has a column.
 *   <dt>tolerant
 *   <dd>Said of a field, table or set that may not be the live reading of its bytes, so that bytes which do not fit
 *       it give null or no rows instead of a fault. As a view, ACCOUNT is tolerant: it is null where CARD-NO starts
 *       with a letter.
 *   <dt>anchor
 *   <dd>A place in a row from which offsets are fixed. Anchor 0 is the row's start, and each table whose length
 *       moves what follows adds one at its end. N is at anchor 0 plus 1. The set is at anchor 1 plus 2, which is
 *       offset 8 when N is 1.
 *   <dt>held
 *   <dd>The bytes of a region that are accounted for: by a column, an inner region, another view or a field that is
 *       skipped on purpose. In SALE, all but the FILLER.
 *   <dt>gap
 *   <dd>A run of a region's bytes that is not held: the FILLER in SALE, and in BANK the two bytes of the set after
 *       ACCOUNT. Data found in a gap can be kept in {@code _unmapped.csv}.
 *   <dt>pick
 *   <dd>For each row of an output table, the one row of a region that some of its columns come from. The table ITEM
 *       starts from a pick of ITEM. With {@code --shape wide}, SALE has a pick of itself, of each of the three
 *       occurrences of ITEM, and of each variant. As a verb the word is plain: a rule picks a variant.
 * </dl>
 */
@NullMarked
package dev.cobtab.mapping.plan;

import org.jspecify.annotations.NullMarked;
