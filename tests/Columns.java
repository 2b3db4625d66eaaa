import java.sql.*;

/** Prints the columns of marts.scores as JDBC metadata gives them. Arguments: address, user, password. */
public class Columns {
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0], arguments[1], arguments[2])) {
            ResultSet columns = connection.getMetaData().getColumns(null, "marts", "scores", "%");
            while (columns.next()) {
                System.out.println(String.join("\t",
                    columns.getString("COLUMN_NAME"), columns.getString("TYPE_NAME"), columns.getString("REMARKS")));
            }
        }
    }
}
