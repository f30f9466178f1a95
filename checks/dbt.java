///usr/bin/env jbang "$0" "$@" ; exit $?
//DESCRIPTION Checks the three models' changelogs: their row kinds, and the tables that they add up to.
//JAVA 17+
//DEPS ../workbook/Lib.java ../workbook/home.jar
//COMPILE_OPTIONS -encoding UTF-8
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1 -XX:+UseSerialGC

package de.flk;

import static de.workbook.script.Step.crashInFlight;
import static de.workbook.script.Values.usually;
import static de.workbook.table.Column.id;
import static de.workbook.table.Column.optional;
import static de.workbook.table.Column.required;
import static de.workbook.table.Type.INT;
import static de.workbook.table.Type.TEXT;

import de.workbook.check.Check;
import de.workbook.check.Mistake;
import de.workbook.check.Output;
import de.workbook.cli.CheckCommand;
import de.workbook.script.Input;

class DbtCheck {
    static final Input ORDERS = Input.events(
            "orders",
            id("order_id", TEXT),
            optional("company_id", TEXT),
            optional("customer_id", TEXT),
            optional("currency", TEXT),
            required("amount", INT));

    static final Mistake NO_FILTER =
            Mistake.named("no-filter", """
            Every order gets through. The staging model keeps only USD, EUR, GBP and JPY.
            """).replacing("WHERE currency IN ('USD', 'EUR', 'GBP', 'JPY')", "");
    static final Mistake CASE_BLIND_CURRENCY =
            Mistake.named("case-blind-currency", """
            The currency test ignores letter case. usd is not USD.
            """).replacing("WHERE currency", "WHERE upper(currency)");
    static final Mistake FILTER_WHERE_NONE_BELONGS = Mistake.named("filter-where-none-belongs", """
            The model leaves out the orders in other currencies. Only the staging model filters; the aggregates are
            over all orders.
            """)
            .replacing("GROUP BY customer_id", "WHERE currency IN ('USD', 'EUR', 'GBP', 'JPY') GROUP BY 1")
            .replacing("GROUP BY company_id", "WHERE currency IN ('USD', 'EUR', 'GBP', 'JPY') GROUP BY 1");
    static final Mistake DISTINCT_AMOUNTS =
            Mistake.named("distinct-amounts", """
            Two orders of the same amount count once. They are two sales.
            """).replacing("sum(amount)", "sum(DISTINCT amount)");

    public static Check check() {
        return Check.of("dbt", ORDERS)
                .answeredBy(Check.Form.QUERIES)
                .output(Output.appendOnly("stg_valid_orders", """
                        SELECT order_id, company_id, customer_id, currency, amount, step AS due_step
                        FROM orders WHERE currency IN ('USD', 'EUR', 'GBP', 'JPY')"""))
                .output(Output.updating("count_per_customer", """
                        SELECT customer_id, count(*) AS order_count, max(step) AS due_step
                        FROM orders GROUP BY customer_id"""))
                .output(Output.updating("gmv_per_company", """
                        SELECT company_id, sum(amount) AS gmv, max(step) AS due_step
                        FROM orders GROUP BY company_id"""))
                .growingStateIs(Check.Growth.EXPECTED)
                .refusing(ORDERS, "amount", "is the last of a company whose sum does not fit an INT", """
                        SELECT max(step) FROM orders GROUP BY company_id
                        HAVING TRY_CAST(sum(amount) AS INTEGER) IS NULL""")
                .values("company_id", usually("c1", "c2").rarely("C1", "müller"))
                .values("customer_id", usually("ada", "bo", "cy").rarely("Ada", "zoë"))
                .values(
                        "currency",
                        usually("USD", "EUR", "GBP", "JPY", "CHF")
                                .rarely(
                                        "usd", "Eur", "gbp", "jpy", " USD", "USD ", "US", "USDT", "", "CAD", "AUD",
                                        "CNY", "INR", "XXX"))
                .values("amount", usually(100, 80, 25).rarely(0, -40, 16_777_217))
                .scenario(
                        "equal orders, and a crash between them",
                        ORDERS.row("o1", "c1", "ada", "USD", 100),
                        crashInFlight(),
                        ORDERS.row("o2", "c1", "ada", "USD", 100).from(1))
                .scenario(
                        "refunds that bring a sum to zero and below",
                        ORDERS.row("o1", "c1", "ada", "EUR", 100),
                        ORDERS.row("o2", "c1", "ada", "EUR", -100),
                        ORDERS.row("o3", "c2", "bo", "GBP", -40),
                        ORDERS.row("o4", "c3", "cy", "JPY", 0))
                .scenario("one large amount, to the last digit", ORDERS.row("o1", "c1", "ada", "JPY", 16_777_217))
                .mistake(NO_FILTER)
                .mistake(CASE_BLIND_CURRENCY)
                .mistake(FILTER_WHERE_NONE_BELONGS)
                .mistake(DISTINCT_AMOUNTS);
    }

    public static void main(String[] args) {
        CheckCommand.run(check(), args);
    }
}
