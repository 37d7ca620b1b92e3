// A service with an actor system of its own. Its actor asks hq without ever blocking a thread.
//
//   g++ -std=c++20 order_service.cc $(pkg-config --cflags --libs hq) -lcaf_core -o order_service
//   printf 'add Oslo 12.50\nadd Oslo 3\ntotal Oslo\nreport\n' | ./order_service WAREHOUSE
#include <caf/event_based_actor.hpp>
#include <caf/scoped_actor.hpp>
#include <hq/actors.hpp>
#include <iostream>
#include <sstream>

namespace {

hq::Statement submit_request(const hq::Session& session, const std::string& request) {
  std::string verb;
  std::string city;
  std::string amount;
  std::istringstream(request) >> verb >> city >> amount;
  const std::chrono::seconds timeout(30);
  if (verb == "add") {
    const hq::Parameter money = hq::Parameter::of(hq::Type::decimal(10, 2), amount);
    return session.submit("insert into orders values (?, ?)", {{city, money}, timeout});
  }
  if (verb == "total") {
    return session.submit("select sum(amount) from orders where city = ?", {{city}, timeout});
  }
  if (verb == "report") {
    return session.submit("select city, count(*), sum(amount) from orders group by city order by city");
  }
  throw hq::Error(hq::ErrorKind::parse, "Say add CITY AMOUNT, total CITY or report");
}

/// Asks for one batch after another, and replies after the last.
void collect(caf::event_based_actor* self, hq::ResultActor result, caf::response_promise reply,
             std::string text) {
  self->request(result, caf::infinite, caf::get_atom::value)
      .then(
          [=](const hq::RowBatch& batch) mutable {
            if (batch.rows() == 0) {
              reply.deliver(text.empty() ? "done\n" : text);
              return;
            }
            for (size_t row = 0; row < batch.rows(); ++row) {
              for (size_t column = 0; column < batch.columns(); ++column) {
                text += batch.at(row, column).text() + (column + 1 < batch.columns() ? " " : "\n");
              }
            }
            collect(self, result, reply, std::move(text));
          },
          [=](const caf::error& error) mutable {
            reply.deliver(hq::failure_line(hq::to_error(error)) + "\n");
          });
}

caf::behavior order_desk(caf::event_based_actor* self, const hq::Session& session) {
  return {[=](const std::string& request) {
    caf::response_promise reply = self->make_response_promise();
    try {
      collect(self, hq::spawn_result_actor(self->system(), submit_request(session, request)), reply, "");
    } catch (const hq::Error& error) {
      reply.deliver(hq::failure_line(error) + "\n");
    }
    return reply;
  }};
}

void log_statement(const hq::StatementMonitor& statement) {
  const hq::StatementInfo info = statement.info();
  std::cerr << (info.error ? "failed: " : "ran: ") + info.text + "\n";
}

}  // namespace

int main(int argc, char** argv) try {
  const hq::EngineOptions options{.warehouse = argc > 1 ? argv[1] : "warehouse",
                                  .hooks = {{.after = log_statement}}};
  caf::actor_system_config config;
  hq::configure_for_engine(config, options);
  caf::actor_system system(config);

  const hq::Session session = hq::make_engine(system, options).open_session();
  session.execute("create table if not exists orders (city string, amount decimal(10,2))");
  const caf::actor desk = system.spawn(order_desk, session);

  const caf::scoped_actor client(system);
  for (std::string request; std::getline(std::cin, request);) {
    client->request(desk, caf::infinite, request)
        .receive([](const std::string& answer) { std::cout << answer << std::flush; },
                 [&](const caf::error& error) { std::cerr << system.render(error) << '\n'; });
  }
} catch (const hq::Error& error) {
  std::cerr << hq::failure_line(error) << '\n';
  return 1;
}
