package dev.cobtab.reshape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import org.junit.jupiter.api.Test;

class NormalizeTest extends ScenarioBase {
    @Test
    void repeatingColumnsBecomeRows() {
        assertThat(s.run("normalize testdata/sales.csv --occurs SALES=Q1,Q2,Q3,Q4")
                        .exits(0)
                        .out
                        .lines())
                .hasSize(9)
                .startsWith("STORE,SALES,GK_SALES,GCID_SALES", "Store1,100,1,1", "Store1,300,1,2")
                .endsWith("Store2,850,2,4");
    }

    @Test
    void severalSetsBecomeDetailTables() {
        s.run(
                        "normalize testdata/orders.csv --occurs ITEM(QTY,AMT)=Q1,A1,Q2,A2 --occurs TEL=T1..T2 --labels TEL:KIND=home,work --shape tables --skip-empty --keys ~/keys -o ~/out")
                .exits(0);
        assertThat(s.table("orders")).containsExactly("GK_ORDERS,ORDER_NO", "1,1001", "2,1002");
        assertThat(s.table("ITEM"))
                .containsExactly("GK_ORDERS,GCID_ITEM,QTY,AMT", "1,1,2,19.90", "1,2,1,5.00", "2,1,7,120.00");
        assertThat(s.table("TEL"))
                .containsExactly(
                        "GK_ORDERS,GCID_TEL,KIND,TEL", "1,1,home,555-0101", "1,2,work,555-0102", "2,1,home,555-0199");
        assertThat(s.text("keys")).isEqualTo("3\n");
    }

    @Test
    void unequalSetsArePairedByIndexAndARejectedRowUsesUpItsKey() {
        s.file("in.csv", "K,A1,A2,B1\nx\ny,1,2,3\nz,4,5,6\n")
                .run("normalize ~/in.csv --occurs A=A1,A2 --occurs B=B1 --first-key 10 -o ~/out")
                .exits(4);
        assertThat(s.table("in")).startsWith("K,A,B,GK_A,GCID_A,GCID_B", "y,1,3,11,1,1", "y,2,,11,2,");
    }
}
