package zklab.steps;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import zklab.kit.timeline.Entry;
import zklab.recipes.Election;
import zklab.recipes.FairElection;
import zklab.steps.world.Ballot;
import zklab.steps.world.Cast;
import zklab.steps.world.Client;
import zklab.steps.world.Promises;
import zklab.steps.world.Verdict;
import zklab.steps.world.World;

/** Elections of every kind, and what their candidates believe. */
public final class ElectionSteps {
  private static final int MOST_CANDIDATES = 200;

  private final World world;

  public ElectionSteps(World world) {
    this.world = world;
  }

  private Ballot ballot() {
    return world.cast().ballot;
  }

  @Given("{int} candidates")
  public void many(int count) {
    Verdict.require(
        count <= MOST_CANDIDATES, "at most " + MOST_CANDIDATES + " candidates", "" + count);
    IntStream.rangeClosed(1, count).forEach(number -> world.cast().add("C" + number));
  }

  @Given("every candidate has the id {string}")
  public void commonId(String id) {
    ballot().useId(id);
  }

  @When("{client} runs for master")
  public void runs(Client candidate) {
    ballot().run(candidate);
  }

  @When("{client} starts to run for master")
  public void startsToRun(Client candidate) {
    candidate.start("runForMaster", ballot().electionOf(candidate)::runForMaster);
  }

  @When("they all run for master at once")
  public void allRun() {
    List<Client> candidates = world.cast().all();
    List<Election> elections = candidates.stream().map(ballot()::electionOf).toList();
    CyclicBarrier gun = new CyclicBarrier(candidates.size());
    for (int i = 0; i < candidates.size(); i++) {
      Election election = elections.get(i);
      candidates
          .get(i)
          .start(
              "runForMaster",
              () -> {
                gun.await();
                election.runForMaster();
              });
    }
    candidates.forEach(world.cast()::answerOf);
    world.cast().quiet();
  }

  @When("they run for master one after another")
  public void runInTurn() {
    for (Client candidate : world.cast().all()) {
      ballot().run(candidate);
      if (candidate.isCurator()) { // it works on threads of its own, so quiet proves nothing
        world
            .cast()
            .stage
            .await(candidate.name + " to take its place", () -> hasItsPlace(candidate));
        world.cast().quiet();
      }
    }
  }

  private boolean hasItsPlace(Client candidate) {
    return candidate.link.isBlocked()
        || world.cast().sent(candidate, request -> request.endsWith("+watch")) > 0
        || ballot().believes(candidate);
  }

  @Then("{client} is the master")
  public void isMaster(Client candidate) throws Exception {
    expect(candidate, "it to lead", () -> ballot().believes(candidate) && ballot().owns(candidate));
  }

  @Then("{client} is not the master")
  @Then("{client} believes that it is not the master")
  public void isNotMaster(Client candidate) throws Exception {
    expect(candidate, "it not to claim that", () -> !ballot().believes(candidate));
  }

  @Then("{client} believes that it is the master")
  public void believes(Client candidate) throws Exception {
    expect(candidate, "it to claim that it does", () -> ballot().believes(candidate));
  }

  private void expect(Client candidate, String expected, Callable<Boolean> holds) throws Exception {
    world.cast().quiet();
    try {
      world.eventually(() -> Verdict.require(holds.call(), expected, "otherwise"));
    } catch (AssertionError e) {
      throw ballot().verdictOn(candidate, expected); // only now, since it needs the observer
    } finally {
      ballot().noteBelief(candidate);
    }
  }

  @Then("{client} stands down the moment that it hears of a cut")
  public void standsDown(Client candidate) {
    if (candidate.cutAndAsk(ballot().electionOf(candidate)::isMaster)) {
      throw Verdict.of(
          candidate.name + " believes",
          "it is the master, just after Disconnected",
          "So",
          "it claims to lead while it is cut off. zk.getState() lags behind the events.");
    }
  }

  @Then("exactly one candidate is the master")
  public void exactlyOne() {
    world.eventually(ballot()::requireExactlyOne);
  }

  @Then("{string} holds the id of {client}")
  public void holdsId(String path, Client candidate) {
    world.eventually(
        () ->
            Verdict.same(
                "the data of " + path, ballot().idOf(candidate), world.truth().data(path)));
  }

  @Then("{client} has taken leadership {int} time(s)")
  public void tookLeadership(Client candidate, int times) {
    world.cast().quiet();
    world.eventually(
        () ->
            Verdict.same(
                "times that it took leadership", times, ballot().takeoversOf(candidate).get()));
  }

  @Then("the master's exit has woken {int} other(s)")
  public void woken(int count) {
    world.cast().quiet();
    long woken =
        world.cast().stage.timeline().entries().stream()
            .filter(
                entry -> entry.kind() == Entry.Kind.WATCH && entry.text().startsWith("NodeDeleted"))
            .map(Entry::client)
            .filter(name -> world.cast().sent(world.cast().get(name), "close session") == 0)
            .distinct()
            .count();
    Verdict.same("candidates woken", (long) count, woken);
  }

  @When("a sweep runs an election between two candidates")
  public void sweepElection() {
    world.toSweep(
        (cast, promises) -> {
          cast.ballot.run(cast.add("A"));
          cast.ballot.run(cast.add("B"));
          cast.settle();
          keepElectionPromises(cast, promises);
        });
  }

  @When("a sweep runs a failover between two candidates")
  public void sweepFailover() {
    world.toSweep(
        (cast, promises) -> {
          Client first = cast.add("A");
          Client second = cast.add("B");
          cast.ballot.run(first);
          cast.ballot.run(second);
          cast.settle();
          first.close();
          cast.remove(first);
          cast.settle();
          promises.keep(
              cast, "a live standby takes over, once", () -> requireTakeover(cast, second));
          keepElectionPromises(cast, promises);
        });
  }

  private static void requireTakeover(Cast cast, Client standby) throws Exception {
    if (standby.zk().getState().isAlive()) {
      cast.ballot.requireExactlyOne();
      int times = cast.ballot.takeoversOf(standby).get();
      Verdict.require(times <= 1, "one takeover", times + " takeovers");
    }
  }

  static void keepElectionPromises(Cast cast, Promises promises) {
    Ballot ballot = cast.ballot;
    promises.keep(cast, "at most one master", () -> ballot.requireBelievers(0, 1));
    promises.keep(cast, "belief matches the server", ballot::requireBeliefsTrue);
    promises.keep(cast, "no orphan", () -> cast.truth.requireOnePerSession(FairElection.QUEUE));
    cast.stage.endFaults();
    cast.all().forEach(ballot::runAgain);
    promises.keep(
        cast,
        "exactly one master once the live candidates have run again",
        ballot::requireExactlyOne);
  }
}
