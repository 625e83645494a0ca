package zklab.steps;

import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import zklab.recipes.Election;
import zklab.recipes.Stoppable;
import zklab.steps.world.Call;
import zklab.steps.world.Cast;
import zklab.steps.world.Client;
import zklab.steps.world.Verdict;
import zklab.steps.world.World;

/** Interrupts, and stopping a candidate (lab 03). */
public final class InterruptSteps {
  private final World world;

  public InterruptSteps(World world) {
    this.world = world;
  }

  @When("{client} is interrupted")
  public void interrupt(Client client) {
    Call call = client.lastCall();
    client.link.awaitHeld();
    client.note("is interrupted");
    call.interrupt();
    world.cast().stage.waitFor(call::hasMetInterrupt);
  }

  @When("{client} runs for master with its interrupt flag set")
  public void runInterrupted(Client client) {
    Election election = world.cast().ballot.electionOf(client);
    client.run(
        "runForMaster",
        () -> {
          Thread.currentThread().interrupt();
          election.runForMaster();
        });
  }

  @When("{client} stops")
  public void stop(Client client) {
    stop(world.cast(), client, false);
  }

  @When("{client} stops with its interrupt flag set")
  public void stopInterrupted(Client client) {
    stop(world.cast(), client, true);
  }

  private static void stop(Cast cast, Client client, boolean interrupted) {
    if (!(cast.ballot.electionOf(client) instanceof Stoppable election)) {
      throw new Verdict("This election is no Stoppable.");
    }
    client.note(interrupted ? "stops, with its interrupt flag set" : "stops");
    Call call =
        client.run(
            "stop",
            () -> {
              if (interrupted) {
                Thread.currentThread().interrupt();
              }
              election.stop();
            });
    // On a blocked link, the next step must not overtake the close.
    cast.stage.await("stop to return or to wait", () -> call.hasReturned() || call.isWaiting());
  }

  @Then("the interrupt flag of {client} is {word}")
  public void flag(Client client, String state) {
    world.cast().answerOf(client);
    Verdict.same("the interrupt flag", state, client.lastCall().flagAfterwards() ? "set" : "clear");
  }

  @When("a sweep runs an election whose winner is interrupted and stops")
  public void sweep() {
    world.toSweep(
        (cast, promises) -> {
          Client first = cast.add("A");
          cast.ballot.run(first);
          cast.settle();
          stop(cast, first, true);
          cast.remove(first);
          promises.keep(
              cast,
              "a stopped candidate owns nothing",
              () ->
                  cast.truth.require(
                      !cast.truth.exists(Election.MASTER), "no /master", Election.MASTER));
          cast.ballot.run(cast.add("B"));
          cast.settle();
          ElectionSteps.keepElectionPromises(cast, promises);
        });
  }
}
