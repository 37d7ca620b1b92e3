/* An aggregate: weighted_mean(price, quantity). */
#include <hq/plugin.h>

typedef struct {
  double total;
  double weight;
} Sums;

static void update(hq_call* call, void* state, const hq_value* arguments) {
  Sums* sums = state;
  if (arguments[1].as.real < 0) {
    call->fail(call, "A weight is negative");
    return;
  }
  sums->total += arguments[0].as.real * arguments[1].as.real;
  sums->weight += arguments[1].as.real;
}

static void save(hq_call* call, const void* state) {
  const Sums* sums = state;
  const hq_value fields[] = {hq_real(sums->total), hq_real(sums->weight)};
  hq_return(call, hq_list(fields, 2));
}

static void merge(hq_call* call, void* state, const hq_value* partial) {
  (void)call;
  Sums* sums = state;
  sums->total += partial->as.list.items[0].as.real;
  sums->weight += partial->as.list.items[1].as.real;
}

static void finish(hq_call* call, const void* state) {
  const Sums* sums = state;
  hq_return(call, sums->weight > 0 ? hq_real(sums->total / sums->weight) : hq_null());
}

static const hq_function functions[] = {{
    .name = "weighted_mean",
    .kind = HQ_AGGREGATE,
    .description = "The mean of the first argument, weighted by the second.",
    .parameters = "double, double",
    .result = "double",
    .state_size = sizeof(Sums),
    .partial = "struct<total:double,weight:double>",
    .update = update,
    .save = save,
    .merge = merge,
    .finish = finish,
}};

HQ_PLUGIN = {HQ_PLUGIN_VERSION, functions, 1, NULL, 0};
