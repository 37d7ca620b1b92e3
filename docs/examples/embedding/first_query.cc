// The least that a program needs. It includes no CAF header.
//
//   g++ -std=c++20 first_query.cc $(pkg-config --cflags --libs hq) -o first_query
//   ./first_query WAREHOUSE
#include <hq/engine.hpp>
#include <iostream>

int main(int argc, char** argv) {
  try {
    const hq::Engine engine({.warehouse = argc > 1 ? argv[1] : "warehouse"});
    const hq::Session session = engine.open_session();
    session.execute("create table if not exists visits (city string, n int) stored as parquet");
    session.execute("insert into visits values (?, ?), (?, ?)", {.parameters = {"Oslo", 5, "L'Aquila", 3}});

    const hq::Statement query = session.submit("select city, sum(n) from visits group by city order by city");
    while (const std::optional<hq::RowBatch> batch = query.next()) {
      for (size_t row = 0; row < batch->rows(); ++row) {
        std::cout << batch->at(row, 0).as_string() << ' ' << batch->at(row, 1).as_int64() << '\n';
      }
    }
  } catch (const hq::Error& error) {
    std::cerr << hq::failure_line(error) << '\n';
    return 1;
  }
}
