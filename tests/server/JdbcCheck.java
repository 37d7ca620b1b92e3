import java.math.BigDecimal;
import java.sql.*;
import java.util.*;

/** Uses hqd as a JDBC tool does. Each argument is a URL. It throws at the first answer that is wrong. */
public class JdbcCheck {
  static final String ENDLESS = "select count(*) from (select transform(1) using 'sleep 600' as x) t";

  interface Action {
    void run() throws Exception;
  }

  public static void main(String[] urls) throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    for (String url : urls) {
      failure(() -> DriverManager.getConnection(url, "admin", "wrong"));
      try (Connection connection = DriverManager.getConnection(url, "admin", "admin-secret")) {
        expect(true, connection.isValid(60));
        expect("shop", connection.getSchema());
        values(connection);
        statements(connection);
        endings(connection);
        metadata(connection.getMetaData());
      }
      System.out.println("passed");
    }
  }

  static void values(Connection connection) throws SQLException {
    PreparedStatement query = connection.prepareStatement("select * from orders where id = ? and note = ?");
    query.setInt(1, 1);
    query.setString(2, "it's é");
    ResultSet row = query.executeQuery();
    expect(true, row.next());
    expect(1, row.getObject("id"));
    expect(null, row.getObject("customer"));
    expect(new BigDecimal("12.50"), row.getBigDecimal("total"));
    expect(Timestamp.valueOf("2024-03-05 01:02:03.5"), row.getTimestamp("placed"));
    expect("[\"a\",\"b\"]", row.getString("tags"));
    expect(java.sql.Date.valueOf("2024-03-05"), row.getDate("day"));
    ResultSetMetaData columns = row.getMetaData();
    expect("orders.total", columns.getColumnName(3));
    expect(List.of(Types.DECIMAL, 10, 2), List.of(columns.getColumnType(3), columns.getPrecision(3), columns.getScale(3)));
    expect(20, columns.getPrecision(4));
    expect(false, row.next());
    query.close();
  }

  static void statements(Connection connection) throws SQLException {
    Statement statement = connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    expect("7 5", text(statement.executeQuery("select ${seven}, ${hiveconf:five}"), 1, 2));
    expect(false, statement.execute("create temporary table n as select posexplode(split(space(2499), ' '))"));
    statement.executeUpdate("insert into n values (2500, '')");
    statement.setFetchSize(100);
    ResultSet rows = statement.executeQuery("select pos from n order by pos");
    for (int pass = 0; pass < 2; ++pass) {
      int count = 0;
      while (rows.next()) {
        expect(count++, rows.getInt(1));
      }
      expect(2501, count);
      rows.beforeFirst();
    }
    SQLException missing = failure(() -> statement.execute("select * from nowhere"));
    expect("42S02 10001", missing.getSQLState() + " " + missing.getErrorCode());
    SQLException running = failure(() -> statement.execute("select count(assert_true(pos < 9)) from n"));
    expect(true, running.getMessage().contains("ASSERT_TRUE"));
    statement.close();
  }

  static void endings(Connection connection) throws Exception {
    org.apache.hive.jdbc.HiveStatement statement = (org.apache.hive.jdbc.HiveStatement) connection.createStatement();
    statement.executeAsync(ENDLESS);
    expect(true, statement.getQueryLog().get(0).contains("sleep 600"));
    statement.cancel();
    expect("01000", failure(statement::getUpdateCount).getSQLState());
    statement.setQueryTimeout(1);
    expect(SQLTimeoutException.class, failure(() -> statement.execute(ENDLESS)).getClass());
    statement.close();
  }

  static void metadata(DatabaseMetaData meta) throws SQLException {
    expect("Apache Hive 3.1", meta.getDatabaseProductName() + " " + meta.getDatabaseMajorVersion() + "."
        + meta.getDatabaseMinorVersion());
    expect("", text(meta.getCatalogs(), "TABLE_CAT"));
    expect("default; shop", text(meta.getSchemas(), "TABLE_SCHEM"));
    expect("shop", text(meta.getSchemas(null, "S_o%"), "TABLE_SCHEM"));
    expect("MATERIALIZED_VIEW; TABLE; VIEW", text(meta.getTableTypes(), "TABLE_TYPE"));
    expect("shop customers TABLE who buys; shop n TABLE null; shop orders TABLE null; shop big_orders VIEW null",
        text(meta.getTables(null, "shop", "%", null), "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE", "REMARKS"));
    expect("big_orders", text(meta.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"));
    expect("big_orders", text(meta.getTables(null, "shop", "%\\_%", null), "TABLE_NAME"));
    expect("1 id 4 INT 10 0 NO null; 2 customer 4 INT 10 0 YES null; 3 total 3 DECIMAL 10 2 YES in euros; "
            + "4 note 12 VARCHAR 20 null YES null; 5 placed 93 TIMESTAMP 29 9 YES null; "
            + "6 tags 2003 array<string> null null YES null; 7 day 91 DATE 10 null YES null",
        text(meta.getColumns(null, "shop", "orders", null), "ORDINAL_POSITION", "COLUMN_NAME", "DATA_TYPE",
            "TYPE_NAME", "COLUMN_SIZE", "DECIMAL_DIGITS", "IS_NULLABLE", "REMARKS"));
    expect("big_orders; customers; orders", text(meta.getColumns(null, null, null, "id"), "TABLE_NAME"));
    expect("customers id 1 pk",
        text(meta.getPrimaryKeys(null, "shop", "customers"), "TABLE_NAME", "COLUMN_NAME", "KEY_SEQ", "PK_NAME"));
    expect("customers id orders customer 1 fk pk",
        text(meta.getCrossReference(null, "shop", "customers", null, "shop", "orders"), "PKTABLE_NAME",
            "PKCOLUMN_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME", "KEY_SEQ", "FK_NAME", "PK_NAME"));
    expect("concat; concat_ws", text(meta.getFunctions(null, null, "concat%"), "FUNCTION_NAME"));
    expect(true, text(meta.getTypeInfo(), "TYPE_NAME", "DATA_TYPE", "PRECISION").contains("; DECIMAL 3 38;"));
  }

  static String text(ResultSet rows, Object... columns) throws SQLException {
    StringJoiner all = new StringJoiner("; ");
    while (rows.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (Object column : columns) {
        row.add(column instanceof Integer ? rows.getString((Integer) column) : rows.getString((String) column));
      }
      all.merge(row);
    }
    rows.close();
    return all.toString();
  }

  static SQLException failure(Action action) {
    try {
      action.run();
    } catch (SQLException expected) {
      return expected;
    } catch (Exception other) {
      throw new AssertionError(other);
    }
    throw new AssertionError("This should have failed");
  }

  static void expect(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("Expected <" + expected + ">, not <" + actual + ">");
    }
  }
}
